(* Front file, shared by the T-metacell theorems: loops, boards, tiles, and the reduction. *)
From Lemmata Require Export Quick.

Definition plus (x y : cell) : cell := (fst x + fst y, snd x + snd y).
Definition minus (x y : cell) : cell := (fst x - fst y, snd x - snd y).
Definition sides : list cell := [(-1, 0); (0, 1); (1, 0); (0, -1)]. (* north, east, south, west *)
Definition beside x := map (plus x) sides.
Definition both (f : cell -> cell) (a : edge) : edge := (f (fst a), f (snd a)).
Definition lookup {A} (none : A) (l : list (cell * A)) x :=
  match find (fun p => same (fst p) x) l with Some p => snd p | None => none end.

(** A loop is a set of arcs between adjacent cells, with one arc into each of its cells and one
    out. Its drawing forgets the direction. *)
Definition visits (d : list edge) x := In x (map fst d).
Definition loop r c d := d <> [] /\ in_one_piece d (map fst d) /\ forall a, In a d ->
  on_grid r c (fst a) /\ In (snd a) (beside (fst a)) /\ ~ In (snd a, fst a) d /\
  visits d (snd a) /\ In (fst a) (map snd d) /\ forall b, In b d -> fst a = fst b <-> snd a = snd b.
Definition same_drawing (d e : list edge) := forall x y, linked d x y <-> linked e x y.

(** A source graph is a set of arcs, both ways if undirected. A valence counts neighbours. *)
Definition valence (g : list edge) u := count (linked g u) (beside u).
Definition is_graph (directed : Prop) r c (g : list edge) := forall a, In a g ->
  on_grid r c (fst a) /\ on_grid r c (snd a) /\ In (snd a) (beside (fst a)) /\
  (directed <-> ~ In (snd a, fst a) g) /\ valence g (fst a) <= 3 /\ valence g (snd a) <= 3.
Definition hamiltonian r c (g t : list edge) :=
  loop r c t /\ (forall a, In a t -> In a g) /\ forall u, In u (cells r c) -> visits t u.

(** A square is a character for its ground, and its numbers. A region ends at walls. *)
Notation square := (ascii * list Z)%type.
Record board := { rows : Z; cols : Z; square_at : cell -> square; wall : cell -> cell -> bool }.
Definition region (barred : square -> bool) b x :=
  let free := filter (fun y => negb (barred (square_at b y))) (cells (rows b) (cols b)) in
  let gaps y := select (fun z => In z free) (filter (fun z => negb (wall b y z)) (beside y)) in
  select (connected (flat_map (fun y => map (pair y) (gaps y)) free) x) free.

(** A tile's routes include the arcs by which they enter and leave it. *)
Record tile := { squares : list (cell * square); walls : list edge; routes : list (list edge) }.
Definition moved f t := {| squares := map (fun p => (f (fst p), snd p)) (squares t);
  walls := map (both f) (walls t); routes := map (map (both f)) (routes t) |}.
Definition turnings n t :=
  map (fun k => Nat.iter k (moved (fun x => (snd x, n - 1 - fst x))) t) (seq 0 4).
Definition mirrored n := moved (fun x => (fst x, n - 1 - snd x)).

(** Section 1.1, after Tang. Direct the missing edges H, by walks that start at a least valence. *)
Definition missing r c (g : list edge) := select (fun e => ~ linked g (fst e) (snd e)) (segments r c).
Definition orientation r c (H : list edge) :=
  let starts := flat_map (fun k => select (fun u => valence H u = k) (cells r c)) (range 5) in
  let out u := map (fun s => (u, plus u s)) [(-1, 0); (0, -1); (0, 1); (1, 0)] in
  let is_left done (a : edge) := linked H (fst a) (snd a) /\ ~ linked done (fst a) (snd a) in
  fold_left (fun done _ =>
    firstn 1 (select (is_left done) (flat_map out (firstn 1 (map snd done) ++ starts))) ++ done) H [].

Section Reduction.
  Variables (h w : Z) (tiles : list tile). (* each of h by w cells, in every allowed pose *)
  (* A cell of the board lies in the tile at a place, which is a vertex of the graph. *)
  Definition place (x : cell) : cell := (fst x / h, snd x / w).
  Definition inner (x : cell) : cell := (fst x mod h, snd x mod w).
  Definition offset (u : cell) := plus (fst u * h, snd u * w).
  (* The arcs by which a loop goes from one place to another. *)
  Definition backward (d : list edge) := select (fun a => fst a <> snd a) (map (both place) d).
  Definition offers t u := map (both (plus u)) (flat_map backward (routes t)).

  Variables (r c : Z) (g : list edge).
  (* The third exit of a vertex of valence 2 follows its arc of H, or else leaves the grid. *)
  Definition spare (H : list edge) u := if valence g u =? 2 then firstn 1
    (select (fun v => In (u, v) H) (beside u) ++ select (fun v => ~ on_grid r c v) (beside u)) else [].
  Definition closed H u := hd u (select (fun v => ~ linked g u v /\ ~ In v (spare H u)) (beside u)).
  Definition suits u shut (offered : list edge) :=
    ~ linked offered u shut /\ forall a, In a g -> fst a = u \/ snd a = u -> In a offered.
  Instance suits_dec u shut offered : Dec (suits u shut offered) := _. (* for speed only *)
  Definition tile_at := let H := orientation r c (missing r c g) in let none := Build_tile [] [] [] in
    lookup none (map (fun u => let shut := closed H u in
      (u, hd none (select (fun t => suits u shut (offers t u)) tiles))) (cells r c)).

  (* Where two tiles meet, there is a wall if either has one. *)
  Definition laid (at_ : cell -> tile) :=
    let own x y := holds (linked (map (both (offset (place x))) (walls (at_ (place x)))) x y) in
    {| rows := r * h; cols := c * w; wall x y := own x y || own y x;
       square_at x := lookup ("."%char, []) (squares (at_ (place x))) (inner x) |}%bool.
  Definition passable := forall u, In u (cells r c) -> exists p, In p (beside u) /\
    exists v, In v (beside u) /\ p <> v /\ In (p, u) g /\ In (u, v) g.
  (* A graph that no cycle could pass goes to a board of one cell. *)
  Definition puzzle := if holds passable then laid tile_at
    else Build_board 1 1 (fun _ => ("."%char, [])) (fun _ _ => false).
  (* In each tile, the route whose two crossings are arcs of the cycle. *)
  Definition forward (t : list edge) := let at_ := tile_at in
    concat (flat_map (fun u => select (fun way => forall a, In a (backward way) -> In a t)
           (map (map (both (offset u))) (routes (at_ u)))) (cells r c)).
End Reduction.

(** The maps undo each other, and keep drawings apart: so each Hamiltonian cycle, with its direction
    or without, belongs to exactly one solution. *)
Definition bijection (obeys : board -> list edge -> Prop) directed h w tiles :=
  forall r c g, is_graph directed r c g ->
  let b := puzzle h w tiles r c g in let forward := forward h w tiles r c g in
  let solves d := loop (rows b) (cols b) d /\ obeys b d in
  (forall t, hamiltonian r c g t -> solves (forward t) /\ same_set (backward h w (forward t)) t) /\
  (forall d, solves d -> hamiltonian r c g (backward h w d) /\ same_set (forward (backward h w d)) d) /\
  (forall t t', hamiltonian r c g t -> hamiltonian r c g t' ->
     (same_drawing t t' <-> same_drawing (forward t) (forward t'))).
