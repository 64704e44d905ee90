(* Front file: a loop puzzle given by a description, as in `lemmata_checkers/description.py`.
   A side of a cell, or a heading, is one of the four vectors in [sides]. *)
From Lemmata Require Export Tiling.

Definition opposite (s : cell) : cell := minus (0, 0) s.

(* A quantity has a value at each cell. A condition is a quantity that must be at least 1. *)
Inductive quantity :=
| Constant (k : nat)
| Shows (test : square -> list cell -> bool) (* of its square, and the sides that the loop crosses *)
| Walled (side : cell)                       (* 1 if this side has a wall *)
| Together (side : cell)                     (* 1 if the cell on this side is in the same region *)
| Arm (side : cell)                          (* the length of the straight line that leaves there *)
| At (away : cell) (q : quantity)            (* the value at another cell, or 0 off the board *)
| InRegion (q : quantity)                    (* the sum over the cell's region *)
| Plus (a b : quantity)
| AtLeast (a b : quantity).                  (* 1 if a >= b *)

Record description := {
  barred : square -> bool; (* these squares lie in no region *)
  numbered_regions : bool; (* whether a cell is read with its region's numbers, not its own *)
  (* The conditions at a cell, given its square and the numbers that it is read with. *)
  conditions : square -> list Z -> list quantity;
  (* The automaton. Given the square as it is read, the headings into the cell and out of it, and
     whether the way out crosses a wall, [step] lists for each state the states that may follow. *)
  states : nat;
  step : square -> cell -> cell -> bool -> list (list nat);
  once : list nat }.

Definition sum {A} (f : A -> Z) (l : list A) := fold_right (fun x => Z.add (f x)) 0 l.
Definition crossed (d : list edge) x := select (fun s => linked d x (plus x s)) sides.
Fixpoint arm (most : nat) (d : list edge) s x :=
  match most with
  | O => 0
  | S most => if holds (In s (crossed d x)) then 1 + arm most d s (plus x s) else 0
  end.

Section Meaning.
  Variables (D : description) (b : board) (d : list edge).

  Definition reads x : square :=
    if numbered_regions D
    then (fst (square_at b x), flat_map (fun y => snd (square_at b y)) (region (barred D) b x))
    else square_at b x.

  Fixpoint amount q x : Z :=
    match q with
    | Constant k => Z.of_nat k
    | Shows test => Z.b2z (test (square_at b x) (crossed d x))
    | Walled s => Z.b2z (wall b x (plus x s))
    | Together s => Z.b2z (holds (In (plus x s) (region (barred D) b x)))
    | Arm s => arm (Z.to_nat (rows b + cols b)) d s x
    | At o q => if holds (on_grid (rows b) (cols b) (plus x o)) then amount q (plus x o) else 0
    | InRegion q => sum (amount q) (region (barred D) b x)
    | Plus p q => amount p x + amount q x
    | AtLeast p q => Z.b2z (amount q x <=? amount p x)
    end.

  Definition meets_conditions := forall x, In x (cells (rows b) (cols b)) ->
    forall q, In q (conditions D (square_at b x) (snd (reads x))) -> 1 <= amount q x.

  (* [label x] is the state in which the loop arrives at [x]. *)
  Definition labelled (label : cell -> nat) :=
    (forall p x y, In (p, x) d -> In (x, y) d -> (label x < states D)%nat /\
       In (label y) (nth (label x) (step D (reads x) (minus x p) (minus y x) (wall b x y)) [])) /\
    (forall x y, visits d x -> visits d y -> In (label x) (once D) -> In (label y) (once D) -> x = y).

  Definition obeys := meets_conditions /\ exists label, labelled label.
End Meaning.

(** Common words *)

Definition north : cell := (-1, 0).
Definition east : cell := (0, 1).
Definition south : cell := (1, 0).
Definition west : cell := (0, -1).
Definition clockwise (s : cell) : cell := (snd s, - fst s).
Definition sq (ground : ascii) (numbers : list Z) : square := (ground, numbers).

Definition total := fold_right Plus (Constant 0).
Definition all_of l := AtLeast (total l) (Constant (length l)).
Definition any_of l := AtLeast (total l) (Constant 1).
Definition no q := AtLeast (Constant 0) q.
Definition visited := Shows (fun _ sides => if sides then false else true).
Definition leaves s := Shows (fun _ sides => among s sides).
Definition straight := Shows (fun _ sides => among sides [[north; south]; [east; west]]).
Definition turns := Shows (fun _ sides => among sides [[north; east]; [east; south]; [south; west];
  [north; west]]).
Definition only_on (test : square -> bool) q :=
  match q with
  | Shows shows => Shows (fun s sides => if test s then shows s sides else false)
  | _ => all_of [Shows (fun s _ => test s); q]
  end.
Definition wall_crossings := total (map (fun s => all_of [leaves s; Walled s]) sides).
