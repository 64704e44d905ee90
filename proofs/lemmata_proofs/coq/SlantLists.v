(* Sizes of lists, and sums over them, in the integers and modulo 2. *)
From Coq Require Export Bool Permutation.
From Lemmata Require Export SlantRules.

Ltac div_lia := Z.div_mod_to_equations; lia.
Ltac case_holds := match goal with |- context [@holds ?P ?D] => destruct (@holdsP P D) end.

Section Sums.
  Context {A : Type}.
  Implicit Types l m : list A.

  Fixpoint total (f : A -> Z) l := match l with [] => 0 | x :: l => f x + total f l end.

  Lemma total_app f l m : total f (l ++ m) = total f l + total f m.
  Proof. induction l; simpl; lia. Qed.

  Lemma total_add f g l : total (fun x => f x + g x) l = total f l + total g l.
  Proof. induction l; simpl; lia. Qed.

  Lemma total_scale k f l : total (fun x => k * f x) l = k * total f l.
  Proof. induction l; cbn [total]; lia. Qed.

  Lemma total_le f g l : (forall x, In x l -> f x <= g x) -> total f l <= total g l.
  Proof.
    induction l as [|x l IH]; simpl; intro H; [lia|]. apply Z.add_le_mono; auto.
  Qed.

  Lemma total_ext f g l : (forall x, In x l -> f x = g x) -> total f l = total g l.
  Proof. intro H. apply Z.le_antisymm; apply total_le; intros x ->%H; lia. Qed.

  Lemma total_tight f g l :
    (forall x, In x l -> f x <= g x) -> total g l <= total f l -> forall x, In x l -> f x = g x.
  Proof.
    induction l as [|y l IH]; simpl; [easy|]. intros H E x I.
    assert (total f l <= total g l) by auto using total_le. assert (f y <= g y) by auto.
    destruct I as [<-|I]; [|apply IH; auto]; lia.
  Qed.

  Lemma total_perm f l m : Permutation l m -> total f l = total f m.
  Proof. induction 1; simpl; lia. Qed.

  Lemma size_cons x l : size (x :: l) = 1 + size l.
  Proof. unfold size. cbn [length]. lia. Qed.

  Lemma size_nonneg l : 0 <= size l.
  Proof. unfold size. lia. Qed.

  Lemma total_const k l : total (fun _ => k) l = k * size l.
  Proof. induction l; [cbn|rewrite size_cons; cbn [total]]; lia. Qed.

  Lemma size_total l : size l = total (fun _ => 1) l.
  Proof. rewrite total_const. lia. Qed.

  Lemma size_app l m : size (l ++ m) = size l + size m.
  Proof. rewrite !size_total. apply total_app. Qed.

  Lemma size_perm l m : Permutation l m -> size l = size m.
  Proof. rewrite !size_total. apply total_perm. Qed.

  Lemma size_incl l m : NoDup l -> incl l m -> size l <= size m.
  Proof. intros. now apply inj_le, NoDup_incl_length. Qed.

  Context (P : A -> Prop) {D : forall x, Dec (P x)}.

  Lemma total_select f l : total f (select P l) = total (fun x => if holds (P x) then f x else 0) l.
  Proof.
    unfold select. induction l as [|x l IH]; cbn [filter total]; [|destruct (holds (P x)); cbn [total]]; lia.
  Qed.

  Lemma count_total l : count P l = total (fun x => Z.b2z (holds (P x))) l.
  Proof. induction l as [|x l IH]; [reflexivity|]. now rewrite count_cons, IH. Qed.

  Lemma size_select l : size (select P l) = count P l.
  Proof. reflexivity. Qed.

  Lemma select_split (Q : A -> Prop) {E : forall x, Dec (Q x)} l :
    (forall x, In x l -> Q x <-> ~ P x) -> Permutation (select P l ++ select Q l) l.
  Proof.
    unfold select. induction l as [|x l IH]; cbn [filter In]; intro H; [constructor|].
    pose proof (H x (or_introl eq_refl)).
    destruct (holdsP (P x)), (holdsP (Q x)); try tauto; [|rewrite <- Permutation_middle]; constructor; auto.
  Qed.
End Sums.

Lemma total_map {A B} (g : A -> B) f l : total f (map g l) = total (fun x => f (g x)) l.
Proof. induction l; simpl; congruence. Qed.

Lemma size_map {A B} (g : A -> B) l : size (map g l) = size l.
Proof. now rewrite !size_total, total_map. Qed.

Lemma total_swap {A B} (f : A -> B -> Z) l m :
  total (fun x => total (f x) m) l = total (fun y => total (fun x => f x y) l) m.
Proof. induction l as [|x l IH]; cbn [total]; [rewrite total_const|rewrite total_add, IH]; reflexivity. Qed.

Lemma total_one {A} {S : Same A} (a : A) l :
  NoDup l -> total (fun x => Z.b2z (holds (x = a))) l = Z.b2z (holds (In a l)).
Proof.
  induction 1 as [|x l X _ IH]; [reflexivity|]. cbn [total]. rewrite IH.
  destruct (holdsP (x = a)), (holdsP (In a l)), (holdsP (In a (x :: l))); simpl in *; intuition congruence.
Qed.

(* Sums that are equal term by term modulo 2. *)
Lemma total_mod {A} (f g : A -> Z) l :
  (forall x, In x l -> f x mod 2 = g x mod 2) -> total f l mod 2 = total g l mod 2.
Proof.
  induction l as [|x l IH]; cbn [total In]; intro H; auto.
  rewrite Z.add_mod, IH, H, <- Z.add_mod; auto; easy.
Qed.

(** Sums over a grid *)

Lemma telescope (F : Z -> Z) n : 0 <= n -> total (fun k => F (k + 1) - F k) (range n) = F n - F 0.
Proof.
  intro N. rewrite <- (Z2Nat.id n N) at 2. unfold range. induction (Z.to_nat n) as [|m IH]; [simpl; lia|].
  rewrite seq_S, map_app, total_app, IH, Nat2Z.inj_succ. unfold Z.succ. cbn. lia.
Qed.

Lemma total_cells f rows cols :
  total f (cells rows cols) = total (fun r => total (fun c => f (r, c)) (range cols)) (range rows).
Proof.
  unfold cells. induction (range rows) as [|r l IH]; simpl; [|rewrite total_app, total_map, IH]; reflexivity.
Qed.

(* A sum of mixed differences leaves only the corners. *)
Lemma telescope_cells (F : Z -> Z -> Z) f rows cols : 0 <= rows -> 0 <= cols ->
  (forall r c, f (r, c) = F (r + 1) (c + 1) - F r (c + 1) - F (r + 1) c + F r c) ->
  total f (cells rows cols) = F rows cols - F 0 cols - F rows 0 + F 0 0.
Proof.
  intros R C H. rewrite total_cells.
  rewrite (total_ext _ (fun r => (F (r + 1) cols - F (r + 1) 0) - (F r cols - F r 0))).
  - rewrite (telescope (fun r => F r cols - F r 0)); lia.
  - intros r _. rewrite (total_ext _ (fun c => (F (r + 1) (c + 1) - F r (c + 1)) - (F (r + 1) c - F r c))).
    + rewrite (telescope (fun c => F (r + 1) c - F r c)); lia.
    + intros c _. rewrite H. lia.
Qed.

Lemma size_cells rows cols : 0 <= rows -> 0 <= cols -> size (cells rows cols) = rows * cols.
Proof. intros. rewrite size_total, (telescope_cells Z.mul); intros; lia. Qed.

Lemma points_In rows cols p : In p (points rows cols) <-> 0 <= fst p <= rows /\ 0 <= snd p <= cols.
Proof. unfold points. rewrite cells_In. unfold on_grid. lia. Qed.

Lemma cells_at_inside rows cols r c : 0 < r < rows -> 0 < c < cols -> cells_at rows cols (r, c) = corners (r, c).
Proof.
  intros. unfold cells_at, select. cbn [corners filter].
  repeat case_holds; trivial; exfalso; unfold on_grid in *; simpl in *; lia.
Qed.

Definition without_repeats : list edge -> list edge := nodup (fun v w => reflect_dec _ _ (holdsP (v = w))).
