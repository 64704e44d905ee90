(* Front file: Apinyanon, "Ice Walk is ASP-Complete". *)
From Lemmata Require Export Facts.

(* The coordinate that changes along an axis, and the one that does not. *)
Definition along a (x : cell) := match a with Horizontal => snd x | Vertical => fst x end.
Definition across a (x : cell) := match a with Horizontal => fst x | Vertical => snd x end.

(** Section 1.1: the puzzle. A drawing is a set of unit segments. *)

Record board := { rows : Z; cols : Z; dry : list cell; clues : list (cell * Z) }.

(* On ice the line goes straight on, and may cross itself; on a dry cell it passes once. *)
Definition passes b d x :=
  (In x (dry b) -> degree d x = 2) /\
  (~ In x (dry b) -> forall a, In a axes -> (In (before a x) d <-> In (after a x) d)).

(* One segment continues another at a common end, if that is dry or the two are in line. *)
Definition level (e : edge) := fst (fst e) = fst (snd e).
Definition continues b (s t : edge) :=
  exists x, In x [fst s; snd s] /\ In x [fst t; snd t] /\ (In x (dry b) \/ (level s <-> level t)).
Definition joins b d := select (fun p => continues b (fst p) (snd p)) (list_prod d d).

Definition section_length b (d : list edge) x :=
  let on_land := select (fun e => In (fst e) (dry b) /\ In (snd e) (dry b)) d in
  count (connected on_land x) (cells (rows b) (cols b)).

Definition solution b d :=
  subgraph (rows b) (cols b) d /\ d <> [] /\
  (forall x, In x (ends d) -> passes b d x) /\
  in_one_piece (joins b d) d /\
  (forall k, In k (clues b) -> In (fst k) (ends d) /\ section_length b d (fst k) = snd k).

(** Section 1.4: a Hamiltonian cycle is a connected spanning 2-regular subgraph. *)

Definition hamiltonian r c (g cycle : list edge) :=
  (forall e, In e cycle -> In e g) /\ cycle <> [] /\
  (forall u, In u (cells r c) -> degree cycle u = 2) /\ in_one_piece cycle (cells r c).

(** Section 2.1: the construction. *)

Record layout := {
  X : Z -> Z -> Z -> Z; Y : Z -> Z -> Z -> Z; height : Z -> Z -> Z; width : Z -> Z -> Z }.

Definition paper := {|
  X r j v := j * (2 * r + 1) + 2 * v + 1;  width r c := c * (2 * r + 1);
  Y c i h := i * (2 * c + 1) + 2 * h + 1;  height r c := r * (2 * c + 1) |}.

(* Ours. *)
Definition compact := {|
  X r j v := j * (r + 1) + v;  width r c := c * (r + 1) - 1;
  Y c i h := i * (c + 1) + h;  height r c := r * (c + 1) - 1 |}.

(* The paper's h and v: how many edges are missing before a vertex in its row, or column. *)
Definition index (g : list edge) a u :=
  count (fun k => ~ In (after a (move a (k - along a u) u)) g) (range (along a u)).

(* The segments from [p] to a cell [q] that is right of it or below it. *)
Definition straight (p q : cell) : list edge :=
  flat_map (fun a => map (fun k => after a (move a k p)) (range (along a q - along a p))) axes.

Section Construction.
  Variables (L : layout) (r c : Z) (g : list edge).

  (* The dry cell of a vertex. *)
  Definition place u : cell :=
    (Y L c (fst u) (index g Horizontal u), X L r (snd u) (index g Vertical u)).

  Definition puzzle := {|
    rows := height L r c; cols := width L r c;
    dry := map place (cells r c); clues := map (fun u => (place u, 1)) (cells r c) |}.

  Definition track (e : edge) := straight (place (fst e)) (place (snd e)).
  Definition forward (cycle : list edge) := flat_map track cycle.
  Definition backward (d : list edge) := select (fun e => forall s, In s (track e) -> In s d) g.

  (** Section 2.2: what is said of one graph. *)

  Definition for_two_vertices (P : cell -> cell -> Prop) :=
    forall u, In u (cells r c) -> forall w, In w (cells r c) -> P u w.

  Definition clues_fit := for_two_vertices (fun u w =>
    on_grid (rows puzzle) (cols puzzle) (place u) /\ (place u = place w -> u = w)).

  Definition order_kept := for_two_vertices (fun u w => forall a, In a axes ->
    along a u < along a w -> along a (place u) < along a (place w)).

  Definition dry_cells_apart :=
    forall x, In x (dry puzzle) -> forall y, In y (neighbours x) -> ~ In y (dry puzzle).

  Definition same_component a u w := connected (select (fun e => e = after a (fst e)) g) u w.

  Definition lines_are_components a := for_two_vertices (fun u w =>
    (across a (place u) = across a (place w) <-> same_component a u w) /\
    (same_component a u w <-> across a u = across a w /\ index g a u = index g a w)).

  (* [q] is the next dry cell to the right of [p], or below it. *)
  Definition consecutive p q := exists a, In a axes /\
    across a p = across a q /\ along a p < along a q /\
    forall x, In x (dry puzzle) -> ~ (across a x = across a p /\ along a p < along a x < along a q).

  Definition tracks_are_edges := for_two_vertices (fun u w =>
    consecutive (place u) (place w) <-> In (u, w) g).

  Definition bijection :=
    (forall cycle, hamiltonian r c g cycle ->
       solution puzzle (forward cycle) /\ same_set (backward (forward cycle)) cycle) /\
    (forall d, solution puzzle d ->
       hamiltonian r c g (backward d) /\ same_set (forward (backward d)) d).

  Definition never_crosses := forall d x, solution puzzle d -> degree d x <= 2.
End Construction.

(** Statements. Each is about every spanning subgraph of every grid, whatever its degrees. *)

Definition always (P : Z -> Z -> list edge -> Prop) := forall r c g, subgraph r c g -> P r c g.

Definition component_index := forall r c g u, on_grid r c u ->
  0 <= index g Horizontal u < c /\ 0 <= index g Vertical u < r.
Definition board_fits := always (fun r c g =>
  clues_fit paper r c g /\ ~ In (0, 0) (dry (puzzle paper r c g)) /\
  height paper r c * width paper r c = r * c * (2 * c + 1) * (2 * r + 1)).
Definition lemma_2_1 := always (order_kept paper).
Definition gap := forall n a b s t, 0 <= a < b -> 0 <= s < n -> 0 <= t < n ->
  Y paper n b t - Y paper n a s >= 3 /\ X paper n b t - X paper n a s >= 3.
Definition lemma_2_2 := always (dry_cells_apart paper).
Definition lemma_2_3 := always (fun r c g => lines_are_components paper r c g Horizontal).
Definition lemma_2_4 := always (fun r c g => lines_are_components paper r c g Vertical).
Definition lemma_2_5 := always (tracks_are_edges paper).
Definition lemma_2_6 := always (bijection paper).
Definition no_crossings := always (never_crosses paper).
Definition compact_suffices := always (fun r c g =>
  clues_fit compact r c g /\ dry_cells_apart compact r c g /\
  tracks_are_edges compact r c g /\ bijection compact r c g).
