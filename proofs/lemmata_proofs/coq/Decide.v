(* Propositions that can be run.

   The definitions in the front files are ordinary propositions. Coq assembles a test for each
   from the instances below, with a proof that the test is right, so what is compared with Python
   is the very proposition that the theorems speak of. Only the first four definitions matter to
   the meaning of a theorem. *)
From Coq Require Export ZArith List Lia.
Export ListNotations.
#[global] Open Scope Z_scope.

(* The test is delayed, so that [P -> Q] does not pay for [Q] when [P] fails. *)
Class Dec (P : Prop) := { test : unit -> bool; test_right : test tt = true <-> P }.

Definition holds (P : Prop) {D : Dec P} : bool := test tt.

Definition select {A} (P : A -> Prop) {D : forall x, Dec (P x)} (l : list A) : list A :=
  filter (fun x => holds (P x)) l.

Definition count {A} (P : A -> Prop) {D : forall x, Dec (P x)} (l : list A) : Z :=
  Z.of_nat (length (select P l)).

#[global] Hint Mode Dec ! : typeclass_instances.

Lemma holds_true P {D : Dec P} : holds P = true <-> P.
Proof. apply test_right. Qed.

Lemma holdsP P {D : Dec P} : Bool.reflect P (holds P).
Proof. apply Bool.iff_reflect. symmetry. apply test_right. Qed.

Ltac by_test b := refine {| test := fun _ => b |}.

Section Connectives.
  Context (P Q : Prop) {DP : Dec P} {DQ : Dec Q}.
  Ltac table := destruct (holdsP P), (holdsP Q); simpl; intuition congruence.

  #[global] Instance not_dec : Dec (~ P).
  Proof. by_test (negb (holds P)). abstract (destruct (holdsP P); simpl; intuition congruence). Defined.
  #[global] Instance and_dec : Dec (P /\ Q).
  Proof. by_test (if holds P then holds Q else false). abstract table. Defined.
  #[global] Instance or_dec : Dec (P \/ Q).
  Proof. by_test (if holds P then true else holds Q). abstract table. Defined.
  #[global] Instance iff_dec : Dec (P <-> Q).
  Proof. by_test (Bool.eqb (holds P) (holds Q)). abstract table. Defined.
  #[global] Instance implies_dec : Dec (P -> Q) | 9.
  Proof. by_test (if holds P then holds Q else true). abstract table. Defined.
End Connectives.

Section Quantifiers.
  Context {A} (l : list A) (P : A -> Prop) {D : forall x, Dec (P x)}.

  #[global] Instance all_dec : Dec (forall x, In x l -> P x).
  Proof.
    by_test (forallb (fun x => holds (P x)) l).
    abstract (rewrite forallb_forall; split; intros H x I; apply (holds_true (P x)), H, I).
  Defined.

  #[global] Instance some_dec : Dec (exists x, In x l /\ P x).
  Proof.
    by_test (existsb (fun x => holds (P x)) l).
    abstract (rewrite existsb_exists; split; intros (x & I & H); exists x;
              (split; [exact I | apply (holds_true (P x)), H])).
  Defined.
End Quantifiers.

#[global] Instance le_dec x y : Dec (x <= y) := {| test _ := x <=? y; test_right := Z.leb_le x y |}.
#[global] Instance lt_dec x y : Dec (x < y) := {| test _ := x <? y; test_right := Z.ltb_lt x y |}.

Class Same A := { same : A -> A -> bool; same_right x y : same x y = true <-> x = y }.

#[global] Instance Z_same : Same Z := {| same := Z.eqb; same_right := Z.eqb_eq |}.

#[global] Instance pair_same {A B} {SA : Same A} {SB : Same B} : Same (A * B).
Proof.
  refine {| same p q := if same (fst p) (fst q) then same (snd p) (snd q) else false |}.
  abstract (intros [a b] [c d]; simpl; rewrite pair_equal_spec, <- (same_right a), <- (same_right b);
            destruct (same a c); intuition congruence).
Defined.

#[global] Instance list_same {A} {SA : Same A} : Same (list A).
Proof.
  refine {| same := fix alike l m := match l, m with
                                     | [], [] => true
                                     | x :: l, y :: m => if same x y then alike l m else false
                                     | _, _ => false
                                     end |}.
  abstract (intro l; induction l as [|x l IH]; intros [|y m]; try easy;
            specialize (IH m); pose proof (same_right x y); destruct (same x y);
            split; [|intros [=]| |intros [=]]; intuition congruence).
Defined.

Section Equality.
  Context {A} {S : Same A}.

  #[global] Instance eq_dec (x y : A) : Dec (x = y) :=
    {| test _ := same x y; test_right := same_right x y |}.

  #[global] Instance in_dec (x : A) l : Dec (In x l).
  Proof.
    by_test (existsb (same x) l).
    abstract (rewrite existsb_exists; split;
              [intros (y & I & E); apply same_right in E; congruence
              | exists x; rewrite same_right; auto]).
  Defined.

  Fixpoint distinct (l : list A) : bool :=
    match l with [] => true | x :: l => if holds (In x l) then false else distinct l end.

  #[global] Instance nodup_dec (l : list A) : Dec (NoDup l).
  Proof.
    by_test (distinct l).
    abstract (induction l as [|x l IH]; cbn [distinct];
              [split; constructor
              | rewrite NoDup_cons_iff; destruct (holdsP (In x l)); intuition congruence]).
  Defined.
End Equality.

(* The search for a test must stop at these, not look inside them. *)
#[global] Typeclasses Opaque Z.le Z.lt iff not In count select.
