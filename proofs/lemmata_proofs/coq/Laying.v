(* The squares, walls and regions of a laid board are those of its tiles. *)
From Coq Require Export Permutation.
From Lemmata Require Export Description Routes Constraints.

(** Remembering a function's values *)

Definition memo {A B} {S : Same A} (keys : list A) (f : A -> B) : A -> B :=
  let known := map (fun k => (k, f k)) keys in
  fun k => match find (fun p => same (fst p) k) known with Some p => snd p | None => f k end.

Lemma memo_same {A B} {S : Same A} keys (f : A -> B) k : memo keys f k = f k.
Proof.
  unfold memo. destruct find eqn:F; auto.
  now apply find_some in F as ((j & <- & _)%in_map_iff & <-%same_right).
Qed.

Definition memo_grid {B} h w (f : cell -> B) : cell -> B :=
  let row := memo (range h) (fun i => memo (range w) (fun j => f (i, j))) in
    fun x => row (fst x) (snd x).

Lemma memo_grid_same {B} h w (f : cell -> B) x : memo_grid h w f x = f x.
Proof. unfold memo_grid. rewrite !memo_same. now destruct x. Qed.

#[global] Opaque memo memo_grid.

(** Regions *)

Section Regions.
  Variables (barred : square -> bool) (b : board).
  Definition free x := on_grid (rows b) (cols b) x /\ barred (square_at b x) = false.
  Definition gap x y := free x /\ free y /\ In y (beside x) /\ wall b x y = false.

  Lemma region_gaps : exists gaps, (forall x y, In (x, y) gaps <-> gap x y) /\
    forall x y, In y (region barred b x) <-> free y /\ connected gaps x y.
  Proof.
    unfold region. set (l := filter _ (cells _ _)).
    assert (F : forall x, In x l <-> free x) by (intro; unfold l;
      now rewrite filter_In, cells_In, negb_true_iff).
    eexists. split; [|intros x y; rewrite select_In, F; reflexivity].
    intros x y. unfold gap. rewrite in_flat_map, <- !F. split.
    - now intros (p & P & (q & [= <- <-] & ((? & ?%negb_true_iff)%filter_In & ?)%select_In)%in_map_iff).
    - intros (X & Y & B & W). exists x. split; auto. apply in_map, select_In. now rewrite filter_In, W.
  Qed.

  (* The same, with the work that all cells share done once. *)
  Definition region_of : cell -> list cell :=
    let free := filter (fun y => negb (barred (square_at b y))) (cells (rows b) (cols b)) in
    let gaps y := select (fun z => In z free) (filter (fun z => negb (wall b y z)) (beside y)) in
    let name := memo_grid (rows b) (cols b) (label (flat_map (fun y => map (pair y) (gaps y)) free)) in
    fun x => let own := name x in filter (fun y => same own (name y)) free.

  Lemma region_of_same x : region_of x = region barred b x.
  Proof. apply filter_ext. intro y. now rewrite !memo_grid_same. Qed.

  Lemma region_NoDup x : NoDup (region barred b x).
  Proof. apply select_NoDup, NoDup_filter, cells_NoDup. Qed.

  Lemma region_free x y : In y (region barred b x) -> free y.
  Proof. destruct region_gaps as (gaps & _ & R). now intros ?%R. Qed.

  Lemma region_self x : free x -> In x (region barred b x).
  Proof. destruct region_gaps as (gaps & _ & R). intro. apply R. auto using here. Qed.

  Lemma region_grows x y z : In y (region barred b x) -> gap y z \/ gap z y -> In z (region barred b x).
  Proof.
    destruct region_gaps as (gaps & G & R). intros (_ & C)%R H. apply R.
    split; [unfold gap in H; tauto|]. apply (onward _ _ y z C). unfold linked. now rewrite !G.
  Qed.

  Lemma region_induction (P : cell -> Prop) x :
    (free x -> P x) -> (forall y z, P y -> gap y z \/ gap z y -> P z) -> forall y,
      In y (region barred b x) -> P y.
  Proof.
    destruct region_gaps as (gaps & G & R). intros Start Step y (F & C)%R.
    induction C as [|y z _ IH L]; auto. unfold linked in L. rewrite !G in L.
    apply (Step y); auto. apply IH. unfold gap in L. tauto.
  Qed.
End Regions.

(** Tiles *)

Section Tiles.
  Variables (D : description) (h w : Z).
  Notation inside := (on_grid h w).
  Notation offset := (offset h w).

  Definition tile_wall t (x y : cell) := holds (linked (walls t) x y).
  Definition alone t := Build_board h w (lookup ("."%char, []) (squares t)) (tile_wall t).

  (* A tile's cells and sides, in the order that they had before it was turned or mirrored. Copies
     of a tile then give the very same constraints, which are solved once. *)
  Definition order t := map fst (squares t).
  Definition frame t :=
    let from_first k := minus (nth (Z.to_nat k) (order t) origin) (hd origin (order t)) in
    [opposite (from_first w); from_first 1; from_first w; opposite (from_first 1)].

  (* No region leaves the tile. *)
  Definition sealed t := forall x, In x (cells h w) -> forall y, In y (beside x) ->
    inside y \/ linked (walls t) x y \/ barred D (square_at (alone t) x) = true.
  Definition region_in t := let region := region_of (barred D) (alone t) in
    fun x => let R := region x in filter (fun y => among y R) (order t).

  Definition well_drawn t :=
    NoDup (order t) /\ (forall x, In x (order t) -> inside x) /\ (forall x, In x (cells h w) ->
      In x (order t)) /\
    (forall s, In s (frame t) -> In s sides) /\ forall s, In s sides -> In s (frame t).

  (* What a tile alone says of one of its cells. The region is known only if the tile is sealed. *)
  Record spot := { written : square; read : square; walled : cell -> bool; own_region : option (list cell) }.
  Definition spots t : cell -> spot :=
    let shut := holds (sealed t) in
    let square_of := memo_grid h w (square_at (alone t)) in
    let region := if shut then region_in t else fun _ => [] in
    memo_grid h w (fun x =>
      let R := if shut then Some (region x) else None in
      {| written := square_of x; own_region := R; walled := memo sides (fun s => tile_wall t x (plus x s));
         read := match numbered_regions D, R with
                 | true, Some R => (fst (square_of x), flat_map (fun y => snd (square_of y)) R)
                 | _, _ => square_of x
                 end |}).

  Definition numbered_once t := let spot := spots t in
    holds (sealed t) && every (fun x => Nat.leb (length (snd (read (spot x)))) 1) (cells h w).
  Definition usable_tile t := well_drawn t /\ (numbered_regions D = true -> numbered_once t = true).

  Lemma order_In t x : well_drawn t -> In x (order t) <-> inside x.
  Proof. intros (_ & A & B & _). split; auto. now intros ?%cells_In%B. Qed.

  Lemma frame_In t s : well_drawn t -> In s (frame t) <-> In s sides.
  Proof. intros (_ & _ & _ & A & B). split; auto. Qed.

  Lemma walled_spot t x s : walled (spots t x) s = tile_wall t x (plus x s).
  Proof. unfold spots. rewrite memo_grid_same. cbn [walled]. now rewrite memo_same. Qed.

  Variables (r c : Z) (at_ : cell -> tile).
  Hypothesis Size : 0 < h /\ 0 < w.
  Notation b := (laid h w r c at_).

  Lemma laid_square u x : inside x -> square_at b (offset u x) = square_at (alone (at_ u)) x.
  Proof. intro X. cbn. now rewrite inner_same, (proj2 (place_inside h w Size u x)). Qed.

  Lemma laid_written u x : inside x -> square_at b (offset u x) = written (spots (at_ u) x).
  Proof.
    intro X. unfold spots. rewrite memo_grid_same. cbn [written].
    now rewrite memo_grid_same, laid_square.
  Qed.

  Definition own_wall X Y :=
    holds (linked (map (both (offset (place h w X))) (walls (at_ (place h w X)))) X Y).

  Lemma laid_wall X Y : wall b X Y = own_wall X Y || own_wall Y X.
  Proof. reflexivity. Qed.

  Lemma own_wall_offset u x y : inside x -> own_wall (offset u x) (offset u y) = tile_wall (at_ u) x y.
  Proof.
    intros X%(place_inside h w Size u). apply holds_iff. unfold linked. now rewrite X, !offsets_In.
  Qed.

  Lemma inner_wall u x y : inside x -> inside y ->
    wall b (offset u x) (offset u y) = tile_wall (at_ u) x y.
  Proof.
    intros X Y. rewrite laid_wall, !own_wall_offset by auto. unfold tile_wall.
    rewrite (holds_iff (linked _ y x) (linked (walls (at_ u)) x y)) by (split; apply linked_sym).
    apply orb_diag.
  Qed.

  Section Sealed.
    Variable u : cell.
    Hypotheses (U : on_grid r c u) (Drawn : well_drawn (at_ u)) (Sealed : sealed (at_ u)).
    Notation t := (alone (at_ u)).

    Lemma free_offset x : inside x -> free (barred D) b (offset u x) <-> free (barred D) t x.
    Proof.
      intro X. unfold free. rewrite laid_square by auto. cbn [rows cols laid alone].
      rewrite offset_on_board; tauto.
    Qed.

    Lemma gap_offset x y : inside x ->
      (gap (barred D) b (offset u x) (offset u y) <-> gap (barred D) t x y) /\
      (gap (barred D) b (offset u y) (offset u x) <-> gap (barred D) t y x).
    Proof.
      intro X. unfold gap. rewrite !offset_beside. destruct (decide (inside y)) as [Y|Y].
      - now rewrite !free_offset, !inner_wall.
      - assert (W : In y (beside x) -> free (barred D) b (offset u x) ->
          own_wall (offset u x) (offset u y) = true).
        { intros B (_ & F)%free_offset; auto. rewrite own_wall_offset by auto. apply holds_true.
          destruct (Sealed x (proj2 (cells_In _ _ _) X) y B) as [|[|]]; [easy | easy | congruence]. }
        assert (~ free (barred D) t y) by now intros []. rewrite !laid_wall, !orb_false_iff.
        pose proof (beside_sym y x). intuition congruence.
    Qed.

    Lemma laid_region x : inside x ->
      Permutation (region (barred D) b (offset u x)) (map (offset u) (region_in (at_ u) x)).
    Proof.
      intro X. apply NoDup_Permutation; [apply region_NoDup | |].
      { apply NoDup_map_on; [intros p q _ _; apply offset_cancel | apply NoDup_filter, Drawn]. }
      assert (K : forall y, In y (region_in (at_ u) x) <-> inside y /\ In y (region (barred D) t x))
        by (intro; unfold region_in; now rewrite filter_In, among_true, region_of_same, order_In).
      intro Y. rewrite in_map_iff. setoid_rewrite K. split.
      - revert Y. apply region_induction.
        + intros F%free_offset; eauto using region_self.
        + intros ? Z (y & <- & Y & I) G. destruct (offset_onto h w u Z) as (z & ->). exists z.
          destruct (gap_offset y z Y) as (A & B). rewrite A, B in G.
          apply (region_grows _ _ _ _ _ I) in G.
          split; auto. split; auto. apply (region_free _ _ _ _ G).
      - intros (y & <- & _ & I). revert y I. apply region_induction.
        + intros F. now apply region_self, free_offset.
        + intros y z I G. apply (region_grows _ _ _ _ _ I).
          destruct (gap_offset y z) as (-> & ->); auto. destruct G as [(F & _)|(_ & F & _)]; apply F.
    Qed.
  End Sealed.

  Lemma laid_own_region u x R : on_grid r c u -> well_drawn (at_ u) -> inside x ->
    own_region (spots (at_ u) x) = Some R ->
    Permutation (region (barred D) b (offset u x)) (map (offset u) R).
  Proof.
    intros U W X. unfold spots. rewrite memo_grid_same. cbn [own_region].
    destruct (holdsP (sealed (at_ u))); [intros [= <-]; now apply laid_region | easy].
  Qed.

  Lemma laid_reads u x : on_grid r c u -> usable_tile (at_ u) -> inside x ->
    reads D b (offset u x) = read (spots (at_ u) x).
  Proof.
    intros U (W & Numbered) X. unfold reads, numbered_once in *. rewrite laid_square by auto.
    destruct (numbered_regions D) eqn:N; [|unfold spots; rewrite memo_grid_same; cbn [read];
      now rewrite N, memo_grid_same].
    destruct (andb_prop _ _ (Numbered eq_refl)) as (S & Once). apply holds_true in S.
    generalize (proj1 (every_true _ _) Once x (proj2 (cells_In _ _ _) X)). clear Once.
    unfold spots. rewrite memo_grid_same. cbn [read].
    rewrite N, (proj2 (holds_true _) S), memo_grid_same.
    cbn [snd]. intro Once. f_equal.
    assert (Same : Permutation
      (flat_map (fun y => snd (memo_grid h w (square_at (alone (at_ u))) y)) (region_in (at_ u) x))
                               (flat_map (fun y => snd (square_at b y))
                                 (region (barred D) b (offset u x)))).
    { rewrite (laid_region u U W S x X), !flat_map_concat_map, map_map. apply Permutation_refl'.
      f_equal.
      apply map_ext_in. intros y (Y%order_In & _)%filter_In; auto.
      now rewrite memo_grid_same, laid_square. }
    destruct (flat_map _ (region_in _ _)) as [|k [|]];
      [now apply Permutation_nil | now apply Permutation_length_1_inv | easy].
  Qed.
End Tiles.
