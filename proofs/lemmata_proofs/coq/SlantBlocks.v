(* The blocks of one class of clues partition the elements. A base fills each block, which is just
   what the block's clue asks. *)
From Lemmata Require Export SlantMatroids SlantForests SlantDrawings.
From Lemmata Require Import SlantProofs.

Lemma sum_total {A} (f : A -> Z) l : sum f l = total f l.
Proof. unfold sum. induction l; simpl; congruence. Qed.

Lemma total_flat_map {A B} (g : A -> list B) f l : total f (flat_map g l) = total (fun x => total f (g x)) l.
Proof. induction l; cbn [flat_map total]; rewrite ?total_app; congruence. Qed.

Notation taken s l := (count (fun e : element => In e s) l).

Lemma taken_le (s t l : list element) : incl s t -> taken s l <= taken t l.
Proof.
  intro I. rewrite !count_total. apply total_le. intros e _. specialize (I e). repeat case_holds; easy || tauto.
Qed.

Lemma taken_bounds (s l : list element) : 0 <= taken s l <= size l.
Proof. split; [unfold count; lia|]. rewrite count_total, size_total. apply total_le. intros. now case_holds. Qed.

Lemma taken_all (s l : list element) : NoDup s -> NoDup l -> incl s l -> taken s l = size s.
Proof.
  intros N M I. apply size_perm, NoDup_Permutation; auto using select_NoDup. intro e. rewrite select_In. intuition.
Qed.

Lemma taken_blocks s (blocks : list block) l :
  Permutation (flat_map fst blocks) l -> total (fun b => taken s (fst b)) blocks = taken s l.
Proof.
  intro P. rewrite count_total, <- (total_perm _ _ _ P), total_flat_map. apply total_ext. intros. apply count_total.
Qed.

Lemma element_injective x y : element_of x = element_of y -> x = y.
Proof. now intros (E & _)%(f_equal fst)%diagonal_injective. Qed.

Definition one_class (clues : list (cell * Z)) :=
  NoDup (map fst clues) /\ forall j k, In j clues -> In k clues -> point_class (fst j) = point_class (fst k).

Lemma class_of clues c : NoDup (map fst clues) -> one_class (select (fun k => point_class (fst k) = c) clues).
Proof.
  intro N. split; [|intros j k (_ & J)%select_In (_ & K)%select_In; congruence].
  induction clues as [|k l IH]; [constructor|]. apply NoDup_cons_iff in N as (K & N). unfold select. cbn [filter].
  case_holds; auto. constructor; auto. contradict K. revert K. apply incl_map, incl_filter.
Qed.

Section Board.
  Variables rows cols : Z.
  Hypotheses (R : 0 < rows) (C : 0 < cols).
  Notation ground := (elements rows cols).
  Notation N := (tree_size rows cols).
  Let Even : is_kind 0 := or_introl eq_refl.

  Lemma ring_passes t : In t (ring rows cols 0) -> snd t <> outer.
  Proof. intros (_ & _ & (P%points_In & _)%nodes_In & _)%ring_nodes E; auto. rewrite E in P. simpl in P. lia. Qed.

  Lemma ground_NoDup : NoDup ground.
  Proof.
    apply NoDup_append; [apply NoDup_map_on, cells_NoDup; auto using element_injective | apply ring_NoDup|].
    now intros e (x & <- & _)%in_map_iff H%ring_passes.
  Qed.

  Lemma blocks_cover clues : one_class clues -> let l := flat_map fst (map (block_of rows cols) clues) in
    Permutation (select (fun e => ~ In e l) ground ++ l) ground.
  Proof.
    intros (Once & Class) l. assert (L : forall m e, In e (flat_map fst (map (block_of rows cols) m)) ->
      exists k j, In k m /\ In j (cells_at rows cols (fst k)) /\ e = element_of (fst j)).
    { intros m e (b & (k & <- & K)%in_map_iff & (j & <- & J)%in_map_iff)%in_flat_map. eauto. }
    apply NoDup_Permutation; [apply NoDup_append | apply ground_NoDup|].
    - apply select_NoDup, ground_NoDup.
    - subst l. induction clues as [|[[r c] n] m IH]; [constructor|]. apply NoDup_cons_iff in Once as (K & Once).
      cbn [map flat_map]. apply NoDup_append; [|simpl in Class; auto|].
      + apply NoDup_map_on.
        * intros j k (J & _)%cells_at_In (J' & _)%cells_at_In E%element_injective.
          destruct J as [<-|[<-|[<-|[<-|[]]]]], J' as [<-|[<-|[<-|[<-|[]]]]]; trivial; injection E; lia.
        * apply select_NoDup. repeat constructor; cbn [In]; rewrite ?pair_equal_spec; lia.
      + intros e (j & <- & (J & _)%cells_at_In)%in_map_iff
          ([[r' c'] n'] & j' & I & (J' & _)%cells_at_In & E%element_injective)%L.
        apply K, in_map_iff. eexists. split; [|exact I]. specialize (Class _ _ (or_introl eq_refl) (or_intror I)).
        injection Class as A B. cbn [fst]. f_equal;
          destruct J as [<-|[<-|[<-|[<-|[]]]]], J' as [<-|[<-|[<-|[<-|[]]]]]; injection E; clear - A B; div_lia.
    - now intros e (_ & E)%select_In.
    - intro e. rewrite in_app_iff, select_In. destruct (holdsP (In e l)) as [I|]; [|tauto]. split; auto. intros _.
      apply L in I as (k & j & _ & (_ & J)%cells_at_In & ->). apply in_or_app. auto using in_map.
  Qed.

  Lemma blocks_partition clues : one_class clues ->
    Permutation (flat_map fst (blocks_of rows cols clues)) ground /\ forall b, In b (blocks_of rows cols clues) ->
      0 <= snd b.
  Proof.
    intro O. unfold blocks_of. cbv zeta. case_holds.
    - split; [now apply blocks_cover|]. destruct a as (A & B). now intros b [<-|I%A].
    - split; [cbn [flat_map fst]; now rewrite app_nil_r | now intros b [<-|[]]].
  Qed.

  Lemma base_fills clues s : one_class clues -> NoDup s -> incl s ground -> size s = N ->
    (partition_rank (blocks_of rows cols clues) s = N <->
     forall k, In k clues -> taken s (fst (block_of rows cols k)) = snd (block_of rows cols k)).
  Proof.
    intros O Once I S. pose proof (blocks_cover _ O) as P. unfold partition_rank, blocks_of. cbv zeta in *.
    rewrite !sum_total.
    set (blocks := map _ clues) in *. set (rest := select _ ground) in *.
    pose proof (taken_blocks s ((rest, 0) :: blocks) _ P) as T.
    rewrite (taken_all s ground), S in T by auto using ground_NoDup.
    cbn [total fst] in T. set (got (b : block) := taken s (fst b)) in T.
    transitivity (forall b, In b blocks -> got b = snd b).
    2:{ split; [intros H k K; apply H, in_map, K | intros H b (k & <- & K)%in_map_iff; now apply H]. }
    pose proof (taken_bounds s rest). set (least (b : block) := Z.min (taken s (fst b)) (snd b)).
    assert (A : forall b, In b blocks -> least b <= got b) by (unfold least, got; lia).
    assert (B : forall b, In b blocks -> least b <= snd b) by (unfold least; lia).
    pose proof (total_le _ _ _ A). pose proof (total_le _ _ _ B).
    case_holds; cbn [total]; unfold least at 1; cbn [fst snd].
    - split.
      + intros E b K. rewrite <- (total_tight _ _ _ A), (total_tight _ _ _ B); auto; lia.
      + intro E. rewrite <- (total_ext _ _ _ E), (total_ext least got); [lia|]. intros b K%E. unfold least, got in *.
        lia.
    - split.
      + assert (0 < N) by (unfold tree_size; assert (4 <= (rows + 1) * (cols + 1)) by nia; clear - H2; div_lia). lia.
      + intro E. destruct n. split; [intros b <-%E; apply taken_bounds | rewrite <- (total_ext _ _ _ E); lia].
  Qed.

  Lemma drawing_In s x t : In x (cells rows cols) ->
    (In (diagonal x t) (drawing_of rows cols s) <-> (In (element_of x) s <-> parity (fst (diagonal x t)) = 0)).
  Proof.
    intros X%cells_In. etransitivity;
      [apply (draw_In rows cols (fun x => slope_in (if holds (In (element_of x) s) then 0 else 1) x))|].
    rewrite (slope_in_iff 0 x t Even).
    pose proof (slope_in_dual 0 x Even) as D. cbn [Z.sub Z.add Z.opp] in D.
    case_holds; rewrite ?D; destruct t, (slope_in 0 x); cbn [other]; intuition congruence.
  Qed.

  Lemma block_clue s k : taken s (fst (block_of rows cols k)) = snd (block_of rows cols k) <->
    touching (drawing_of rows cols s) (fst k) = snd k.
  Proof.
    rewrite (touching_cells rows cols) by apply draw_full. unfold block_of. cbn [fst snd].
    rewrite count_total, total_map, size_map.
    set (l := cells_at _ _ _). set (f (j : cell * slope) := Z.b2z (holds (In (element_of (fst j)) s))).
    rewrite (total_ext (fun j => Z.b2z (holds (In (towards j) _)))
      (fun j => if parity (fst k) =? 0 then f j else 1 + -1 * f j)).
    - destruct (_ =? _); [reflexivity|]. rewrite total_add, total_scale, total_const. lia.
    - intros j (J & X)%cells_at_In. pose proof (drawing_In s _ (snd j) X) as D. fold (towards j) in D.
      replace (parity (fst (towards j))) with (parity (fst k)) in D.
      + unfold f. destruct (Z.eqb_spec (parity (fst k)) 0); repeat case_holds; tauto.
      + clear - J. destruct (fst k).
        destruct J as [<-|[<-|[<-|[<-|[]]]]]; unfold parity; cbn [towards diagonal fst snd]; div_lia.
  Qed.

  Lemma partitions_meet clues s : NoDup (map fst clues) -> NoDup s -> incl s ground -> size s = N ->
    ((forall r, In r (tl (matroids rows cols clues)) -> r s = N) <-> meets clues (drawing_of rows cols s)).
  Proof.
    intros Once D I S. split.
    - intros H k K. apply block_clue.
      apply (base_fills _ s (class_of clues (point_class (fst k)) Once)); auto; [|now apply select_In].
      apply H, in_map_iff. eexists. split; [reflexivity|]. apply cells_In. unfold on_grid, point_class. cbn [fst snd].
      clear. div_lia.
    - intros M r (c & <- & _)%in_map_iff. apply base_fills; auto using class_of. intros k (K & _)%select_In.
      now apply block_clue, M.
  Qed.
End Board.
