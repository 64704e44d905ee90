(* Front file: Lynch and Spalding-Jamieson, "Slant/Gokigen Naname is NP-complete, and Some
   Variations are in P". Sizes count cells; a cell is named by its top left point. *)
From Lemmata Require Export Facts.

Inductive slope := Falling | Rising.
Definition other s := match s with Falling => Rising | Rising => Falling end.

Definition diagonal (x : cell) s : edge :=
  let (r, c) := x in
  match s with Falling => ((r, c), (r + 1, c + 1)) | Rising => ((r, c + 1), (r + 1, c)) end.

Definition filled (d : list edge) x := In (diagonal x Falling) d \/ In (diagonal x Rising) d.

(* A partly filled board: nothing but diagonals of its cells, and at most one in a cell. *)
Definition partial rows cols (d : list edge) :=
  (forall e, In e d -> exists x, In x (cells rows cols) /\ filled [e] x) /\
  (forall x, In x (cells rows cols) -> ~ (In (diagonal x Falling) d /\ In (diagonal x Rising) d)).

(* An edge lies on a cycle if its ends are still connected without it. *)
Definition acyclic (d : list edge) :=
  forall e, In e d -> ~ connected (select (fun f => f <> e) d) (fst e) (snd e).

(* A solution of the board without clues. *)
Definition solution rows cols d :=
  partial rows cols d /\ (forall x, In x (cells rows cols) -> filled d x) /\ acyclic d.

(* Proof 3.2: in each empty cell in turn, draw the first choice unless it closes a cycle. *)
Fixpoint greedy (d : list edge) (choices : list (cell * slope)) : list edge :=
  match choices with
  | [] => d
  | (x, s) :: later =>
      if holds (filled d x) then greedy d later
      else if holds (acyclic (diagonal x s :: d)) then greedy (diagonal x s :: d) later
      else greedy (diagonal x (other s) :: d) later
  end.

(** Statements *)

Definition other_diagonal := forall rows cols d x s,
  partial rows cols d -> acyclic d -> ~ filled d x ->
  ~ acyclic (diagonal x s :: d) -> acyclic (diagonal x (other s) :: d).

Definition thm_3_1 := forall rows cols d choices,
  partial rows cols d -> acyclic d ->
  (forall x s, In (x, s) choices -> In x (cells rows cols)) ->
  (forall x, In x (cells rows cols) -> filled d x \/ In x (map fst choices)) ->
  solution rows cols (greedy d choices) /\ incl d (greedy d choices).
