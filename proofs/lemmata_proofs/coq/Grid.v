(* Front file: the words that all three papers share. Coordinates are (row, column).
   A set is a list; order and repeats do not matter unless [NoDup] is asked for. *)
From Lemmata Require Export Decide.

Definition same_set {A} (s t : list A) := incl s t /\ incl t s.

(* Graphs, as lists of undirected edges. *)

Definition linked {A} (g : list (A * A)) x y := In (x, y) g \/ In (y, x) g.

Inductive connected {A} (g : list (A * A)) (x : A) : A -> Prop :=
| here : connected g x x
| onward y z : connected g x y -> linked g y z -> connected g x z.

Definition in_one_piece {A} (g : list (A * A)) (nodes : list A) :=
  forall x y, In x nodes -> In y nodes -> connected g x y.

Definition ends {A} (g : list (A * A)) := map fst g ++ map snd g.

(* Grids. A cell also serves as a vertex of a grid graph and as a point of a Slant board. *)

Notation cell := (Z * Z)%type.
Notation edge := (cell * cell)%type.

Definition range (n : Z) : list Z := map Z.of_nat (seq 0 (Z.to_nat n)).
Definition cells rows cols : list cell := list_prod (range rows) (range cols).
Definition on_grid rows cols (x : cell) := 0 <= fst x < rows /\ 0 <= snd x < cols.

Inductive axis := Horizontal | Vertical.
Definition axes := [Horizontal; Vertical].

Definition move a (k : Z) (x : cell) : cell :=
  match a with Horizontal => (fst x, snd x + k) | Vertical => (fst x + k, snd x) end.

Definition neighbours x := flat_map (fun a => [move a (-1) x; move a 1 x]) axes.

(* A unit segment is written from its top or left end. *)
Definition before a x : edge := (move a (-1) x, x).
Definition after a x : edge := (x, move a 1 x).
Definition around x := flat_map (fun a => [before a x; after a x]) axes.

Definition segment rows cols (e : edge) :=
  on_grid rows cols (fst e) /\ on_grid rows cols (snd e) /\
  exists a, In a axes /\ e = after a (fst e).

Definition segments rows cols : list edge :=
  select (segment rows cols) (flat_map (fun x => map (fun a => after a x) axes) (cells rows cols)).

(* Both a drawing of unit segments and a spanning subgraph of the grid. *)
Definition subgraph rows cols (g : list edge) := forall e, In e g -> segment rows cols e.

Definition degree (g : list edge) x := count (fun e => In e g) (around x).
