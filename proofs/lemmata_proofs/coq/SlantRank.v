(* The rank of a list of edges, and how it counts trees and cycles. An edge may be listed twice. *)
From Lemmata Require Export SlantLists SlantClasses.
From Lemmata Require Import SlantProofs.

Notation joins g e := (connected g (fst e) (snd e)).
Definition within (g : list edge) (l : list cell) := forall e, In e g -> In (fst e) l /\ In (snd e) l.
Definition forest g := rank g = size g.

Lemma connected_through (g h : list edge) x y :
  (forall e, In e g -> joins h e) -> connected g x y -> connected h x y.
Proof.
  intros H C. apply (connected_keeps (connected h x) g x y); [|exact C|constructor].
  intros e J%H. split; eauto using connected_trans, connected_sym.
Qed.

Lemma connected_tail (g : list edge) e x y : connected g x y -> connected (e :: g) x y.
Proof. apply connected_incl, incl_tl, incl_refl. Qed.

Lemma connected_cons_iff (g : list edge) a b x y : connected ((a, b) :: g) x y <->
  connected g x y \/ connected g x a /\ connected g b y \/ connected g x b /\ connected g a y.
Proof.
  split; [apply connected_cons|]. pose proof (connected_edge ((a, b) :: g) (a, b) (or_introl eq_refl)) as E.
  pose proof (connected_sym _ _ _ E).
  intros [C|[(C & C')|(C & C')]]; eauto using connected_trans, connected_tail.
Qed.

Ltac as_propositions := apply eq_iff_eq_true;
  rewrite ?orb_true_iff, ?andb_true_iff, ?negb_true_iff, <- ?not_true_iff_false, !holds_true, ?label_right.

Lemma trees_cons g a b l :
  trees ((a, b) :: g) l = trees g l - Z.b2z (holds (~ connected g a b /\
    (exists y, In y l /\ connected g a y) /\ (exists y, In y l /\ connected g b y))).
Proof.
  set (has l x := holds (exists y, In y l /\ connected g x y)). set (joined x y := holds (label g x = label g y)).
  assert (Cons : forall z l x, has (z :: l) x = joined z x || has l x).
  { intros. unfold has, joined. as_propositions. simpl. split.
    - intros (y & [<-|Y] & C); eauto using connected_sym.
    - intros [C|(y & Y & C)]; eauto using connected_sym. }
  assert (Same : forall l x y, label g x = label g y -> has l x = has l y).
  { intros m x y C%label_right. apply holds_iff.
    split; intros (z & I & Z); exists z; eauto using connected_trans, connected_sym. }
  transitivity (trees g l - Z.b2z (negb (joined a b) && (has l a && has l b))); [|reflexivity].
  induction l as [|x l IH]; cbn [trees]; [now destruct (joined a b)|]. fold (has l x).
  replace (holds _) with (has l x || joined x a && has l b || joined x b && has l a).
  2:{ unfold has, joined. as_propositions. setoid_rewrite connected_cons_iff. clear. firstorder. }
  rewrite IH, !Cons. pose proof (Same l x a) as A. pose proof (Same l x b) as B. unfold joined. clear - A B.
  repeat case_holds; try congruence; try rewrite <- A by assumption; try rewrite <- B by assumption;
    destruct (has l x), (has l a), (has l b); cbn [negb andb orb Z.b2z]; lia.
Qed.

Lemma trees_rank g l : within g l -> trees g l + rank g = trees [] l.
Proof.
  induction g as [|[a b] g IH]; intro W; cbn [rank fst snd]; [lia|].
  rewrite trees_cons, <- IH by (intros e I; apply W; now right).
  destruct (W (a, b) (or_introl eq_refl)) as (A & B).
  destruct (holdsP (connected g a b)); match goal with |- context [@holds ?P ?D] => destruct (@holdsP P D)
    as [|N] end;
    cbn [Z.b2z]; try lia; [tauto|]. destruct N. eauto 8 using here.
Qed.

Lemma trees_nil l : NoDup l -> trees [] l = size l.
Proof.
  induction 1 as [|x l X _ IH]; [reflexivity|]. rewrite size_cons. cbn [trees].
  destruct (holdsP (exists y, In y l /\ connected [] x y)) as [(y & Y & <-%connected_nil)|]; [easy|lia].
Qed.

Lemma rank_le g h : (forall e, In e g -> joins h e) -> rank g <= rank h.
Proof.
  intro H. assert (L : forall l, trees h l <= trees g l).
  { induction l as [|x l IH]; cbn [trees]; [lia|].
    destruct (holdsP (exists y, In y l /\ connected h x y)) as [|N],
      (holdsP (exists y, In y l /\ connected g x y)) as [(y & Y & C)|]; try lia.
    destruct N. eauto using connected_through. }
  specialize (L (ends (g ++ h))).
  enough (trees g (ends (g ++ h)) + rank g = trees h (ends (g ++ h)) + rank h) by lia.
  rewrite !trees_rank; auto; intros e I; rewrite !ends_In; split; exists e; auto using in_or_app.
Qed.

Lemma rank_incl g h : incl g h -> rank g <= rank h.
Proof. auto using rank_le, connected_edge. Qed.

Lemma rank_perm g h : Permutation g h -> rank g = rank h.
Proof. intro P. apply Z.le_antisymm; apply rank_incl; intro e; now rewrite P. Qed.

Lemma rank_bounds g : 0 <= rank g <= size g.
Proof. induction g; [easy|]. rewrite size_cons. cbn [rank]. destruct (holds _); lia. Qed.

Lemma trees_positive g l : l <> [] -> 1 <= trees g l.
Proof.
  induction l as [|x [|y l] IH]; [easy..|]. intros _. specialize (IH ltac:(easy)).
  remember (y :: l). cbn [trees]. destruct (holds _); lia.
Qed.

Lemma one_tree g l : l <> [] -> (trees g l = 1 <-> in_one_piece g l).
Proof.
  induction l as [|x l IH]; [easy|]. intros _. destruct l as [|z l].
  { split; [intros _ u v [<-|[]] [<-|[]]; constructor | reflexivity]. }
  specialize (IH ltac:(easy)). pose proof (trees_positive g (z :: l) ltac:(easy)).
  assert (Z : In z (z :: l)) by now left. remember (z :: l) as m eqn:E. clear E. cbn [trees].
  destruct (holdsP (exists y, In y m /\ connected g x y)) as [(y & Y & C)|N]; split; intro O; try lia.
  - assert (I : in_one_piece g m) by (apply IH; lia).
    apply (one_piece_from _ x). intros u [<-|U]; eauto using here, connected_trans.
  - enough (trees g m = 1) by lia. apply IH. intros u v U V. apply O; now right.
  - destruct N. exists z. split; auto. apply O; simpl; auto.
Qed.

Lemma rank_spanning g l : NoDup l -> l <> [] -> within g l ->
  rank g <= size l - 1 /\ (rank g = size l - 1 <-> in_one_piece g l).
Proof.
  intros N E W. rewrite <- one_tree, <- (trees_nil l), <- (trees_rank g) by auto.
  pose proof (trees_positive g l E). lia.
Qed.

(** Forests *)

Lemma forest_cons e g : forest (e :: g) <-> forest g /\ ~ joins g e.
Proof.
  unfold forest. rewrite size_cons. cbn [rank]. pose proof (rank_bounds g).
  destruct (holdsP (joins g e)); intuition lia.
Qed.

Lemma acyclic_incl g h : incl g h -> acyclic h -> acyclic g.
Proof.
  intros I A e E C. apply (A e (I e E)). revert C. apply connected_incl.
  intro f. rewrite !select_In. intuition.
Qed.

Lemma forest_acyclic g : forest g <-> NoDup g /\ acyclic g.
Proof.
  induction g as [|e g IH]; [repeat split; [constructor | easy]|].
  rewrite forest_cons, IH, NoDup_cons_iff. split.
  - intros ((N & A) & J). auto 6 using acyclic_cons, connected_edge.
  - intros ((E & N) & A). repeat split; auto; [revert A; apply acyclic_incl, incl_tl, incl_refl|].
    intro C. apply (A e (or_introl eq_refl)). revert C. apply connected_incl.
    intros f F. apply select_In. split; [now right | congruence].
Qed.

(* No cycle passes from one side of [P] to the other. *)
Lemma acyclic_apart (P : cell -> Prop) g h :
  (forall e, In e g -> P (fst e) /\ P (snd e)) -> (forall e, In e h -> ~ P (fst e) /\ ~ P (snd e)) ->
  acyclic g -> acyclic h -> acyclic (g ++ h).
Proof.
  assert (Side : forall (Q : cell -> Prop) k, incl k (g ++ h) -> acyclic k ->
    (forall e, In e k -> Q (fst e) /\ Q (snd e)) ->
      (forall e, In e (g ++ h) -> In e k \/ ~ Q (fst e) /\ ~ Q (snd e)) ->
    forall e, In e k -> ~ joins (select (fun f => f <> e) (g ++ h)) e).
  { intros Q k I A Inside Outside e E C. apply (A e E).
    apply (connected_keeps (fun y => Q y /\ connected (select (fun f => f <> e) k) (fst e) y)) in C;
      [tauto| |split; [now apply Inside | constructor]].
    intros f ([F|F]%Outside & Ne)%select_In; [|tauto]. pose proof (Inside f F).
    assert (joins (select (fun f => f <> e) k) f) by now apply connected_edge, select_In.
    intuition eauto using connected_trans, connected_sym. }
  intros G H A B e [E|E]%in_app_or.
  - apply (Side P g); auto using incl_appl, incl_refl. intros f [F|F]%in_app_or; auto.
  - apply (Side (fun p => ~ P p) h); auto using incl_appr, incl_refl. intros f [F%G|F]%in_app_or; tauto.
Qed.
