(* Front file: Eua-anant, Apinyanon, Jirachaisri, Ruangsuksriwong and Ruangwises, "NP-Completeness
   Proofs of All or Nothing, Water Walk, and Remembered Length Using the T-Metacell Framework". *)
From Lemmata Require Export Facts.

(* An All or Nothing board. A wall is named by the segment that would cross it. *)
Record board := { rows : Z; cols : Z; walls : list edge }.

Definition region b x : list cell :=
  let unwalled := select (fun e => ~ In e (walls b)) (segments (rows b) (cols b)) in
  select (connected unwalled x) (cells (rows b) (cols b)).

(* A region is listed once for each of its cells. *)
Definition regions b := map (region b) (cells (rows b) (cols b)).

Definition visited (d : list edge) (R : list cell) := exists x, In x R /\ In x (ends d).
Definition adjacent (R S : list cell) :=
  exists x, In x R /\ exists y, In y (neighbours x) /\ In y S /\ ~ In y R.

(* A wall with the region on both sides counts twice: an exit and an entry. *)
Definition wall_crossings b d (R : list cell) :=
  count (fun x => In x R) (ends (select (fun e => In e (walls b)) d)).

Definition loop b d :=
  subgraph (rows b) (cols b) d /\ NoDup d /\ d <> [] /\
  (forall x, In x (ends d) -> degree d x = 2) /\ in_one_piece d (ends d).

Definition three_rules b d (all : list (list cell)) :=
  forall R, In R all ->
    (visited d R -> forall x, In x R -> In x (ends d)) /\
    wall_crossings b d R <= 2 /\
    (~ visited d R -> forall S, In S all -> adjacent R S -> visited d S).
#[global] Instance three_rules_dec b d all : Dec (three_rules b d all) := _. (* for speed only *)
Definition solution b d := loop b d /\ three_rules b d (regions b).

Definition leaf (R : list cell) x := count (fun y => In y R) (neighbours x) = 1.
Definition leaf_rich R := 3 <= count (leaf R) R.

Definition leaves_by (R : list cell) (e : edge) := ~ (In (fst e) R <-> In (snd e) R).
Definition boundary_crossings d R := count (leaves_by R) d.
Definition inside d (R : list cell) := forall x, In x (ends d) -> In x R.

(* [R] lies on all four sides of [x]. *)
Definition encloses (R : list cell) x := forall y, In y (neighbours x) -> In y R.
(* Two adjacent regions lie outside both [R] and the one-cell region [x]. *)
Definition more_outside b (R : list cell) x :=
  exists S, In S (regions b) /\ S <> R /\ S <> [x] /\
  exists T, In T (regions b) /\ T <> R /\ T <> [x] /\ adjacent S T.

(** Statements *)

Definition lemma_2_3 := forall b d R,
  solution b d -> In R (regions b) -> leaf_rich R -> ~ visited d R.

Definition crosses_twice_repaired := forall b d R,
  solution b d -> In R (regions b) -> visited d R -> ~ inside d R -> boundary_crossings d R = 2.

Definition enclosed_cell_repaired := forall b d R x,
  solution b d -> In [x] (regions b) -> In R (regions b) ->
  encloses R x -> more_outside b R x -> ~ visited d [x].
