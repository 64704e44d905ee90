(* Lists, connectivity and grids: the lemmas that all three papers use. *)
From Lemmata Require Export Grid.

(** Lengths. The standard library's names for these differ between versions of Coq. *)

Lemma length_app {A} (l m : list A) : length (l ++ m) = (length l + length m)%nat.
Proof. induction l; simpl; congruence. Qed.

Lemma length_map {A B} (f : A -> B) l : length (map f l) = length l.
Proof. induction l; simpl; congruence. Qed.

Lemma length_seq n : forall from, length (seq from n) = n.
Proof. induction n; simpl; congruence. Qed.

(** Selecting and counting *)

Section Counting.
  Context {A} (P : A -> Prop) {D : forall x, Dec (P x)}.

  Lemma select_In l x : In x (select P l) <-> In x l /\ P x.
  Proof. unfold select. now rewrite filter_In, holds_true. Qed.

  Lemma count_nil : count P [] = 0.
  Proof. reflexivity. Qed.

  Lemma count_cons x l : count P (x :: l) = Z.b2z (holds (P x)) + count P l.
  Proof. unfold count, select. cbn [filter]. destruct (holds (P x)); cbn [length Z.b2z]; lia. Qed.

  Lemma count_app l m : count P (l ++ m) = count P l + count P m.
  Proof. unfold count, select. rewrite filter_app, length_app. lia. Qed.

  Lemma count_at_least m l :
    NoDup m -> (forall x, In x m -> In x l /\ P x) -> Z.of_nat (length m) <= count P l.
  Proof. intros N H. apply inj_le, NoDup_incl_length; auto. intros x I. apply select_In; auto. Qed.

  Lemma count_positive l : 0 < count P l <-> exists x, In x l /\ P x.
  Proof.
    split.
    - unfold count. destruct (select P l) as [|x m] eqn:E; [easy|].
      exists x. apply select_In. rewrite E. now left.
    - intros (x & H). apply select_In in H. unfold count. destruct (select P l); [easy|]. simpl; lia.
  Qed.

  Lemma select_NoDup l : NoDup l -> NoDup (select P l).
  Proof. apply NoDup_filter. Qed.
End Counting.

Lemma holds_iff P Q {DP : Dec P} {DQ : Dec Q} : (P <-> Q) -> holds P = holds Q.
Proof. destruct (holdsP P), (holdsP Q); tauto. Qed.

Lemma ends_In {A} (g : list (A * A)) x : In x (ends g) <-> exists e, In e g /\ (fst e = x \/ snd e = x).
Proof. unfold ends. rewrite in_app_iff, !in_map_iff. firstorder. Qed.

(** Connectivity *)

Section Connected.
  Context {A : Type}.
  Implicit Types g : list (A * A).

  Lemma connected_trans g x y z : connected g x y -> connected g y z -> connected g x z.
  Proof. induction 2; eauto using onward. Qed.

  Lemma connected_link g x y : linked g x y -> connected g x y.
  Proof. eauto using onward, here. Qed.

  Lemma connected_edge g e : In e g -> connected g (fst e) (snd e).
  Proof. destruct e. intro. apply connected_link. now left. Qed.

  Lemma connected_sym g x y : connected g x y -> connected g y x.
  Proof.
    induction 1 as [|y z _ IH L]; [constructor|].
    apply (connected_trans _ _ y); auto. apply connected_link. unfold linked in *. tauto.
  Qed.

  Lemma one_piece_from g x l : (forall y, In y l -> connected g x y) -> in_one_piece g l.
  Proof. intros H y z Y%H Z%H. eauto using connected_trans, connected_sym. Qed.

  (* What no edge changes, no walk changes. *)
  Lemma connected_keeps (P : A -> Prop) g x y :
    (forall e, In e g -> P (fst e) <-> P (snd e)) -> connected g x y -> P x -> P y.
  Proof. intros H C. induction C as [|y z _ IH [L|L]]; auto; intro; apply (H _ L); auto. Qed.

  Lemma connected_incl g g' x y : incl g g' -> connected g x y -> connected g' x y.
  Proof. intros I C. induction C as [|y z _ IH [L|L]]; [constructor|..]; apply (onward _ _ y z IH); red; auto. Qed.

  Lemma connected_nil (x y : A) : connected [] x y -> x = y.
  Proof. now destruct 1 as [|? ? ? [[]|[]]]. Qed.

  Lemma connected_cons g a b x y :
    connected ((a, b) :: g) x y ->
    connected g x y \/ connected g x a /\ connected g b y \/ connected g x b /\ connected g a y.
  Proof.
    induction 1 as [|y z _ IH L]; [left; constructor|].
    assert (K : (a, b) = (y, z) \/ (a, b) = (z, y) \/ linked g y z) by (unfold linked in *; simpl in L; tauto).
    destruct K as [[= <- <-]|[[= <- <-]|K]]; intuition eauto using here, onward.
  Qed.

  Context {S : Same A}.

  (* Union-find: connected nodes get one label. *)
  Fixpoint label g : A -> A :=
    match g with
    | [] => fun x => x
    | (a, b) :: g =>
        let old := label g in let from := old a in let to := old b in
        fun x => let l := old x in if same l from then to else l
    end.

  Lemma label_right g : forall x y, label g x = label g y <-> connected g x y.
  Proof.
    induction g as [|[a b] g IH]; intros x y.
    - split; [simpl; intros ->; constructor | apply connected_nil].
    - assert (Old : forall u v, label g u = label g v -> connected ((a, b) :: g) u v).
      { intros u v E. apply IH in E. revert E. apply connected_incl, incl_tl, incl_refl. }
      assert (New : connected ((a, b) :: g) a b) by (apply connected_link; now do 2 left).
      cbn [label]. change (same ?u ?v) with (holds (u = v)).
      split.
      + destruct (holdsP (label g x = label g a)), (holdsP (label g y = label g a)); intro E.
        * apply Old. congruence.
        * eauto using connected_trans.
        * apply connected_sym. eauto using connected_trans.
        * auto.
      + intro C. apply connected_cons in C. rewrite <- !IH in C.
        destruct (holdsP (label g x = label g a)), (holdsP (label g y = label g a)); intuition congruence.
  Qed.

  Lemma same_label g x y : same (label g x) (label g y) = true <-> connected g x y.
  Proof. now rewrite same_right, label_right. Qed.

  #[global] Instance connected_dec g x : forall y, Dec (connected g x y) :=
    let name := label g in let own := name x in
    fun y => {| test _ := same own (name y); test_right := same_label g x y |}.

  #[global] Instance in_one_piece_dec g nodes : Dec (in_one_piece g nodes).
  Proof.
    by_test (match nodes with [] => true | x :: _ => @holds _ (all_dec nodes _ (D := connected_dec g x)) end).
    abstract (destruct nodes as [|x l]; [easy|]; rewrite holds_true; split;
              [intros H u v U V; eauto using connected_trans, connected_sym
              | intros H y; apply H; now left]).
  Defined.
End Connected.

#[global] Typeclasses Opaque in_one_piece.

(** Grids *)

Lemma range_In n k : In k (range n) <-> 0 <= k < n.
Proof.
  unfold range. rewrite in_map_iff. setoid_rewrite in_seq.
  split; [intros (? & ? & ?) | exists (Z.to_nat k)]; lia.
Qed.

Lemma cells_In rows cols x : In x (cells rows cols) <-> on_grid rows cols x.
Proof. destruct x. unfold cells. now rewrite in_prod_iff, !range_In. Qed.

Lemma NoDup_map_on {A B} (f : A -> B) l :
  (forall x y, In x l -> In y l -> f x = f y -> x = y) -> NoDup l -> NoDup (map f l).
Proof.
  intros H N. induction N as [|x l X N IH]; cbn [map]; constructor; [|simpl in H; auto].
  rewrite in_map_iff. intros (y & E & Y). apply H in E; simpl; auto. congruence.
Qed.

Lemma NoDup_append {A} (l m : list A) :
  NoDup l -> NoDup m -> (forall x, In x l -> ~ In x m) -> NoDup (l ++ m).
Proof. induction 1; simpl; auto. constructor; [rewrite in_app_iff|]; firstorder. Qed.

Lemma range_NoDup n : NoDup (range n).
Proof. apply NoDup_map_on; [lia | apply seq_NoDup]. Qed.

Lemma cells_NoDup rows cols : NoDup (cells rows cols).
Proof.
  pose proof range_NoDup as R.
  unfold cells. induction (R rows) as [|i l I _ IH]; [constructor|].
  apply NoDup_append; auto.
  - apply NoDup_map_on; auto. congruence.
  - intros x (j & <- & _)%in_map_iff. rewrite in_prod_iff. tauto.
Qed.

Lemma axes_In a : In a axes.
Proof. destruct a; simpl; auto. Qed.
#[global] Hint Resolve axes_In : core.

Lemma move_move a j k x : move a j (move a k x) = move a (k + j) x.
Proof. destruct a; simpl; f_equal; lia. Qed.

Lemma move_0 a x : move a 0 x = x.
Proof. destruct a, x; simpl; f_equal; lia. Qed.

Lemma before_after a x : before a x = after a (move a (-1) x).
Proof. unfold before, after. now rewrite move_move, move_0. Qed.

Lemma before_next a x : before a (move a 1 x) = after a x.
Proof. now rewrite before_after, move_move, move_0. Qed.

Lemma around_In x e : In e (around x) <-> exists a, e = before a x \/ e = after a x.
Proof.
  unfold around. rewrite in_flat_map.
  split; intros (a & H); exists a; [|split; auto]; simpl in *; intuition.
Qed.

Lemma around_NoDup x : NoDup (around x).
Proof.
  destruct x. repeat constructor; simpl; unfold before, after; simpl; intuition;
    match goal with H : _ = _ |- _ => injection H; lia end.
Qed.

Lemma subgraph_edge rows cols g e :
  subgraph rows cols g -> In e g ->
  exists a x, e = after a x /\ on_grid rows cols x /\ on_grid rows cols (move a 1 x).
Proof.
  intros G (X & Y & a & _ & E)%G. exists a, (fst e). rewrite E in Y. auto.
Qed.

Lemma around_touches rows cols g e x :
  subgraph rows cols g -> In e g -> (In e (around x) <-> fst e = x \/ snd e = x).
Proof.
  intros G I. rewrite around_In. split; [intros (a & [->| ->]); auto|].
  destruct (subgraph_edge _ _ _ _ G I) as (a & y & -> & _).
  intros [<-|<-]; exists a; [right | left]; auto. symmetry. apply before_next.
Qed.

Lemma ends_degree rows cols g x : subgraph rows cols g -> (In x (ends g) <-> 0 < degree g x).
Proof.
  intro G. unfold degree. rewrite count_positive, ends_In.
  split; intros (e & H); exists e; pose proof (around_touches _ _ _ e x G); tauto.
Qed.

Lemma segments_In rows cols e : In e (segments rows cols) <-> segment rows cols e.
Proof.
  unfold segments. rewrite select_In, in_flat_map. split; [tauto|]. split; auto.
  destruct H as (X & _ & a & A & E). exists (fst e). rewrite cells_In, in_map_iff. eauto.
Qed.
