(* Theorem 3.1 without the Jordan curve theorem.

   Send a ray down and to the right from each point of the other parity class, and colour the
   point by the parity of the number of edges of a closed walk that its ray crosses. Two points
   joined by a diagonal get different colours just when that diagonal crosses the walk. *)
From Lemmata Require Import Slant.

Definition class (p : cell) := Z.even (fst p + snd p).

(* The ray from [p] crosses the rising diagonals of the cells p, p + (1, 1), ... *)
Definition hits (x : cell) s (p : cell) : bool :=
  match s with
  | Falling => false
  | Rising => (fst x - snd x =? fst p - snd p) && (fst p <=? fst x)
  end.

(* [p] lies between the rays from the two ends of a diagonal. *)
Definition between (y : cell) t (p : cell) : bool :=
  match t with
  | Falling => false
  | Rising => (fst p - snd p =? fst y - snd y) && (fst y <? fst p)
  end.

Definition changes (f : cell -> bool) (e : edge) := xorb (f (fst e)) (f (snd e)).
Definition crossing (x : cell) s (y : cell) t : bool :=
  match s, t with
  | Falling, Rising | Rising, Falling => (fst x =? fst y) && (snd x =? snd y)
  | _, _ => false
  end.

Lemma class_ends x s : class (snd (diagonal x s)) = class (fst (diagonal x s)).
Proof.
  destruct x as [r c], s; unfold class; cbn [diagonal fst snd]; [|f_equal; lia].
  rewrite <- (Z.even_add_mul_2 (r + c) 1). f_equal. lia.
Qed.

Lemma class_differs p q : class p <> class q -> exists k, fst p + snd p = fst q + snd q + 2 * k + 1.
Proof.
  unfold class. intro H. assert (O : Z.odd (fst p + snd p - (fst q + snd q)) = true).
  { rewrite <- Z.negb_even, Z.even_sub. now destruct (Z.even _), (Z.even _). }
  apply Z.odd_spec in O as (k & O). exists k. lia.
Qed.

(* An edge enters or leaves the strip between two rays through a ray or through the diagonal. *)
Lemma strip x s y t :
  class (fst (diagonal x s)) <> class (fst (diagonal y t)) ->
  changes (hits x s) (diagonal y t) = xorb (changes (between y t) (diagonal x s)) (crossing x s y t).
Proof.
  intros (k & K)%class_differs.
  destruct x as [a b], y as [c d], s, t; unfold changes; cbn [diagonal hits between crossing fst snd] in *;
    repeat (match goal with
            | |- context [?u =? ?v] => destruct (Z.eqb_spec u v)
            | |- context [?u <=? ?v] => destruct (Z.leb_spec u v)
            | |- context [?u <? ?v] => destruct (Z.ltb_spec u v)
            end; cbn [andb xorb]; try (exfalso; lia)); reflexivity.
Qed.

Lemma crossing_true x s y t : crossing x s y t = true <-> y = x /\ t = other s.
Proof.
  destruct x, y, s, t; simpl; rewrite ?Bool.andb_true_iff, ?Z.eqb_eq; intuition congruence.
Qed.

Lemma diagonal_injective x s y t : diagonal x s = diagonal y t -> x = y /\ s = t.
Proof. destruct x, y, s, t; simpl; intros [=]; try (exfalso; lia); split; trivial; f_equal; lia. Qed.

Lemma filled_iff d x : filled d x <-> exists s, In (diagonal x s) d.
Proof. split; [intros [H|H]; eauto | intros ([] & H); red; auto]. Qed.

Section Board.
  Variables (rows cols : Z) (d : list edge).
  Hypothesis Partial : partial rows cols d.

  Lemma is_diagonal e : In e d -> exists x s, e = diagonal x s /\ In x (cells rows cols).
  Proof. intros (x & X & (s & [E|[]])%filled_iff)%Partial. eauto. Qed.

  Lemma never_both x s : In (diagonal x s) d -> ~ In (diagonal x (other s)) d.
  Proof.
    intros I J. destruct (is_diagonal _ I) as (y & t & (<- & _)%diagonal_injective & X).
    apply (proj2 Partial x X). destruct s; auto.
  Qed.

  Lemma class_kept p q : connected d p q -> class q = class p.
  Proof.
    intro C. apply (connected_keeps (fun q => class q = class p) d p q); auto.
    intros e (x & s & -> & _)%is_diagonal. now rewrite class_ends.
  Qed.

  (* The colouring by an open walk from [p] to [q]. *)
  Lemma colouring p q : connected d p q -> exists colour, forall y t,
    class p <> class (fst (diagonal y t)) -> ~ In (diagonal y (other t)) d ->
    changes colour (diagonal y t) = changes (between y t) (p, q).
  Proof.
    induction 1 as [|q q' C (colour & IH) L].
    - exists (fun _ => false). intros. symmetry. apply Bool.xorb_nilpotent.
    - assert (E : exists x s, In (diagonal x s) d /\ (diagonal x s = (q, q') \/ diagonal x s = (q', q))).
      { destruct L as [L|L]; destruct (is_diagonal _ L) as (x & s & E & _); exists x, s; rewrite <- E; auto. }
      destruct E as (x & s & I & E). exists (fun z => xorb (colour z) (hits x s z)).
      intros y t Class Free. specialize (IH y t Class Free).
      assert (K : class (fst (diagonal x s)) = class p).
      { rewrite <- (class_kept _ _ C). destruct E as [E|E]; [|rewrite <- class_ends]; now rewrite E. }
      pose proof (strip x s y t) as S. rewrite K in S. specialize (S Class).
      destruct (crossing x s y t) eqn:X.
      { apply crossing_true in X as (-> & ->). now destruct s. }
      revert IH S. unfold changes. destruct E as [-> | ->]; cbn [fst snd];
        destruct (colour _), (colour _), (hits _ _ _), (hits _ _ _),
          (between y t p), (between y t q), (between y t q'); easy.
  Qed.

  Lemma classes_do_not_cross x : ~ filled d x ->
    connected d (fst (diagonal x Falling)) (snd (diagonal x Falling)) ->
    ~ connected d (fst (diagonal x Rising)) (snd (diagonal x Rising)).
  Proof.
    intros Empty (colour & Colour)%colouring C.
    (* A falling diagonal closes the walk and meets no ray, so the colouring stays as it is. *)
    assert (Class : class (fst (diagonal x Falling)) <> class (fst (diagonal x Rising))).
    { destruct x as [r c]. unfold class. simpl. rewrite Z.add_assoc, (Z.even_add _ 1). now destruct (Z.even _). }
    assert (Closed : forall y t, class (fst (diagonal y t)) = class (fst (diagonal x Rising)) ->
      ~ In (diagonal y (other t)) d -> changes colour (diagonal y t) = crossing x Falling y t).
    { intros y t K Free. rewrite <- K in Class. rewrite Colour, <- surjective_pairing by auto.
      apply Bool.xorb_eq. now rewrite <- strip by auto. }
    set (p := fst (diagonal x Rising)) in *.
    apply (connected_keeps (fun q => class q = class p /\ colour q = colour p)) in C; auto.
    - specialize (Closed x Rising eq_refl (fun I => Empty (or_introl I))).
      rewrite (proj2 (crossing_true x Falling x Rising)) in Closed by auto.
      unfold changes in Closed. now rewrite (proj2 C), Bool.xorb_nilpotent in Closed.
    - intros e I. destruct (is_diagonal _ I) as (y & t & -> & _). rewrite class_ends.
      enough (class (fst (diagonal y t)) = class p -> colour (fst (diagonal y t)) = colour (snd (diagonal y t)))
        by intuition congruence.
      intro K. apply Bool.xorb_eq. specialize (Closed y t K (never_both _ _ I)).
      destruct (crossing x Falling y t) eqn:X; auto.
      apply crossing_true in X as (-> & ->). destruct Empty. now right.
  Qed.
End Board.

Lemma acyclic_cons d e : acyclic d -> ~ connected d (fst e) (snd e) -> acyclic (e :: d).
Proof.
  intros A N f F C. destruct (holdsP (f = e)) as [->|Ne].
  - apply N. revert C. apply connected_incl. intros g ([<-|G] & H)%select_In; tauto.
  - destruct F as [F|F]; [congruence|]. destruct e as [a b].
    apply (connected_incl _ ((a, b) :: select (fun g => g <> f) d)) in C.
    2:{ intros g ([<-|G] & H)%select_In; [now left | right; now apply select_In]. }
    assert (Sub : forall u v, connected (select (fun g => g <> f) d) u v -> connected d v u).
    { intros u v H. apply connected_sym. revert H. apply connected_incl. now intros g (G & _)%select_In. }
    pose proof (connected_edge _ _ F).
    apply connected_cons in C as [C|[(U%Sub & V%Sub)|(U%Sub & V%Sub)]]; [exact (A f F C)|..]; apply N.
    + eauto using connected_trans.
    + apply connected_sym. eauto using connected_trans.
Qed.

Theorem other_diagonal : Slant.other_diagonal.
Proof.
  intros rows cols d x s P A Empty Cyclic. apply acyclic_cons; auto. intro C.
  apply Cyclic, acyclic_cons; auto. intro C'.
  apply (classes_do_not_cross rows cols d P x); now destruct s.
Qed.

Lemma partial_cons rows cols d x s :
  partial rows cols d -> In x (cells rows cols) -> ~ filled d x -> partial rows cols (diagonal x s :: d).
Proof.
  intros (Only & One) X Empty. split.
  - intros e [<-|I]; auto. exists x. split; auto. apply filled_iff. exists s. now left.
  - intros y Y ([F|F] & [R|R]); try apply diagonal_injective in F as (? & ?);
      try apply diagonal_injective in R as (? & ?); subst; try easy.
    + apply Empty. now right.
    + apply Empty. now left.
    + now apply (One y).
Qed.

Theorem thm_3_1 : Slant.thm_3_1.
Proof.
  intros rows cols d choices. revert d.
  induction choices as [|[x s] later IH]; intros d P A Inside Cover.
  - split; [|apply incl_refl]. split; [|split]; auto. now intros x [F|[]]%Cover.
  - assert (Next : forall d', partial rows cols d' -> acyclic d' -> incl d d' -> filled d' x ->
      solution rows cols (greedy d' later) /\ incl d (greedy d' later)).
    { intros d' P' A' I F. destruct (IH d' P' A'); eauto using incl_tran, in_cons.
      intros y [[G|G]|[<-|G]]%Cover; unfold filled in *; auto. }
    assert (X : In x (cells rows cols)) by (apply (Inside x s); now left).
    assert (New : forall t, filled (diagonal x t :: d) x) by (intro t; apply filled_iff; exists t; now left).
    cbn [greedy]. destruct (holdsP (filled d x)); [auto using incl_refl|].
    destruct (holdsP (acyclic (diagonal x s :: d))); apply Next;
      auto using partial_cons, incl_tl, incl_refl.
    now apply (other_diagonal rows cols).
Qed.
