(* Front file: what section 3 of the Slant paper draws from Theorem 3.1. *)
From Lemmata Require Export SlantRules.

Section Board.
  Variables rows cols : Z.
  Implicit Types (clues : list (cell * Z)) (d : list edge).
  Notation round k := (cells_at rows cols (fst k)).

  (* Theorem 3.1, in reading order. *)
  Definition extend d := greedy d (map (fun x => (x, Falling)) (cells rows cols)).

  (* A partly filled board settles the clues if it fills their cells, meets them and has no cycle. *)
  Definition clues_filled clues d := forall k, In k clues -> forall j, In j (round k) -> filled d (fst j).
  Definition settles clues d := partial rows cols d /\ acyclic d /\ clues_filled clues d /\ meets clues d.

  (** Corollary 3.3 *)

  Definition forced clues := flat_map (fun k =>
    if snd k =? 0 then map away (round k) else if size (round k) <=? snd k then map towards (round k) else []) clues.

  Definition forcing clues :=
    let d := forced clues in if holds (partial rows cols d /\ acyclic d) then Some (extend d) else None.

  Definition overfull clues := exists k, In k clues /\ size (round k) < snd k.
  Definition solve_forced clues := if holds (overfull clues) then None else forcing clues.

  Definition decides clues answer :=
    match answer with Some d => solves rows cols clues d | None => forall d, ~ solves rows cols clues d end.

  (** Few clues *)

  Definition near_clues clues d :=
    select (fun e => exists k, In k clues /\ exists j, In j (round k) /\ filled [e] (fst j)) d.

  (* The ways to fill these cells so that [n] of them touch their common corner. *)
  Fixpoint ways (l : list (cell * slope)) n : list (list edge) :=
    match l with
    | [] => if n =? 0 then [[]] else []
    | j :: l => map (cons (towards j)) (ways l (n - 1)) ++ map (cons (away j)) (ways l n)
    end.

  (* The leaves of the search that branches on each clue in turn. *)
  Fixpoint table d clues : list (list edge) :=
    match clues with
    | [] => [d]
    | k :: later => flat_map (fun w => if holds (partial rows cols (w ++ d) /\ acyclic (w ++ d))
                                       then table (w ++ d) later else []) (ways (round k) (snd k))
    end.
End Board.

Definition far (p q : cell) := 2 < Z.abs (fst p - fst q) \/ 2 < Z.abs (snd p - snd q).

Fixpoint apart (groups : list (list (cell * Z))) : bool :=
  match groups with
  | [] => true
  | g :: later => holds (forall j, In j g -> forall k, In k (concat later) -> far (fst j) (fst k)) && apart later
  end.

(** Statements *)

Definition filled_clues_repaired := forall rows cols clues d, settles rows cols clues d ->
  incl d (extend rows cols d) /\ solves rows cols clues (extend rows cols d).

Definition zero_on_boundary := forall rows cols p, In p (points rows cols) ->
  (acyclic (map away (cells_at rows cols p)) <-> on_boundary rows cols p).

Definition cor_3_3_forcing_repaired := forall rows cols clues, (forall k, In k clues -> snd k = 0 \/ snd k = 4) ->
  ~ overfull rows cols clues -> decides rows cols clues (forcing rows cols clues).

Definition cor_3_3 := forall rows cols clues, (forall k, In k clues -> snd k = 0 \/ snd k = 4) ->
  decides rows cols clues (solve_forced rows cols clues).

Definition cor_3_3_extended := forall rows cols clues,
  (forall k, In k clues -> snd k = 0 \/ snd k = 4 \/ snd k = size (cells_at rows cols (fst k))) ->
  decides rows cols clues (solve_forced rows cols clues).

Definition sparse := forall rows cols clues d, solves rows cols clues d -> NoDup d ->
  let part := near_clues rows cols clues d in
  size part <= 4 * size clues /\ settles rows cols clues part /\ solves rows cols clues (extend rows cols part).

(* The clues are split into groups that lie apart, and each group is searched alone, in any order. *)
Definition fpt := forall rows cols groups, apart groups = true -> let clues := concat groups in
  (forall p n, size (ways (cells_at rows cols p) n) <= 6) /\
  (forall g, size (table rows cols [] g) <= 6 ^ size g) /\
  (forall g, In g groups -> table rows cols [] g = [] -> decides rows cols clues None) /\
  (forall parts, Forall2 (fun g part => In part (table rows cols [] g)) groups parts ->
     decides rows cols clues (Some (extend rows cols (concat parts)))).
