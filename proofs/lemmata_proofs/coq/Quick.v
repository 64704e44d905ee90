(* More tests for propositions, and quicker ones. None of them matters to the meaning of a theorem. *)
From Coq Require Export Ascii String.
From Lemmata Require Export Facts.

(* [forallb] and [existsb] go on to the end of the list under [vm_compute]. These do not. *)
Definition every {A} (f : A -> bool) := fix go l :=
  match l with [] => true | x :: l => if f x then go l else false end.
Definition some {A} (f : A -> bool) := fix go l :=
  match l with [] => false | x :: l => if f x then true else go l end.

Lemma every_true {A} (f : A -> bool) l : every f l = true <-> forall x, In x l -> f x = true.
Proof. apply (forallb_forall f l). Qed.

Lemma some_true {A} (f : A -> bool) l : some f l = true <-> exists x, In x l /\ f x = true.
Proof. apply (existsb_exists f l). Qed.

Definition among {A} {S : Same A} (x : A) := some (same x).

Lemma among_true {A} {S : Same A} (x : A) l : among x l = true <-> In x l.
Proof. exact (holds_true (In x l)). Qed.

#[global] Instance ascii_same : Same ascii := {| same := Ascii.eqb; same_right := Ascii.eqb_eq |}.
#[global] Instance bool_same : Same bool := {| same := Bool.eqb; same_right := Bool.eqb_true_iff |}.
#[global] Instance nat_same : Same nat := {| same := Nat.eqb; same_right := Nat.eqb_eq |}.
#[global] Instance positive_same : Same positive := {| same := Pos.eqb; same_right := Pos.eqb_eq |}.
#[global] Instance N_same : Same N := {| same := N.eqb; same_right := N.eqb_eq |}.

#[global] Instance true_dec : Dec True :=
  {| test _ := true; test_right := conj (fun _ => I) (fun _ => eq_refl) |}.
#[global] Instance false_dec : Dec False.
Proof. by_test false. abstract easy. Defined.

#[global] Instance among_dec {A} {S : Same A} (x : A) l : Dec (In x l) | 0 :=
  {| test _ := among x l; test_right := among_true x l |}.

Definition within rows cols (x : cell) :=
  let '(i, j) := x in
    if i <? 0 then false else if j <? 0 then false else if i <? rows then j <? cols else false.

Lemma within_true rows cols x : within rows cols x = true <-> on_grid rows cols x.
Proof.
  destruct x as [i j]. unfold on_grid. cbn [within fst snd].
  destruct (Z.ltb_spec i 0), (Z.ltb_spec j 0), (Z.ltb_spec i rows), (Z.ltb_spec j cols);
    intuition (lia || easy).
Qed.

#[global] Instance on_grid_dec rows cols x : Dec (on_grid rows cols x) | 0 :=
  {| test _ := within rows cols x; test_right := within_true rows cols x |}.

#[global] Instance linked_dec (g : list edge) x y : Dec (linked g x y) | 0.
Proof.
  by_test (if among (x, y) g then true else among (y, x) g).
  abstract (unfold linked; rewrite <- !among_true; destruct (among (x, y) g); intuition easy).
Defined.
