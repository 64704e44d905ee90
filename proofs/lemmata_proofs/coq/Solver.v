(* Propagation, search and probing. Only what they rule out is proved; their choices are not. *)
From Lemmata Require Export Constraints.

Definition member (v : var) := some (Pos.eqb v).

Lemma member_In v l : member v l = true <-> In v l.
Proof.
  unfold member. rewrite some_true. split; [now intros (u & I & ->%Pos.eqb_eq)|].
  exists v. now rewrite Pos.eqb_refl.
Qed.

Definition scope j := piece j :: ins j ++ outs j.

(* The junctions at each variable. *)
Definition watchers (js : list junction) : var -> list junction :=
  let at_ v := filter (fun j => member v (scope j)) js in
  let all := fold_right (fun v => PositiveMap.add v (at_ v)) (PositiveMap.empty _) (flat_map scope js) in
  fun v => match PositiveMap.find v all with Some l => l | None => [] end.

Lemma watchers_incl js v : incl (watchers js v) js.
Proof.
  unfold watchers. induction (flat_map scope js) as [|u l IH]; cbn [fold_right].
  - now rewrite PositiveMap.gempty.
  - destruct (Pos.eq_dec v u) as [->|]; rewrite ?PositiveMap.gss, ?PositiveMap.gso; auto.
    apply incl_filter.
Qed.

Inductive outcome := Exhausted (rest : N) | Found (d : domains) | OutOfBudget.

(* What probing has learnt: the domains, the values seen in solutions, and whether it gave up. *)
Record probed := { narrowed : domains; seen : domains; gave_up : bool }.

Fixpoint values_from (k : nat) (p : positive) : list nat :=
  match p with xH => [k] | xO p => values_from (S k) p | xI p => k :: values_from (S k) p end.
Definition values (m : N) := match m with N0 => [] | Npos p => values_from 0 p end.

Section Solver.
  (* A bound on the steps of a propagation, and on the depth of a search. *)
  Variable max_steps : nat.
  Variables (P : problem) (watch : var -> list junction).

  (* [by_] is the piece of the junction that narrowed, which need not be revised again. *)
  Definition enqueue (by_ : option var) (queue : list junction) j :=
    if if match by_ with Some v => Pos.eqb v (piece j) | None => false end then true
       else some (fun i => Pos.eqb (piece i) (piece j)) queue
    then queue else queue ++ [j].

  Fixpoint narrow by_ (l : narrowing) d queue : option (domains * list junction) :=
    match l with
    | [] => Some (d, queue)
    | (v, m) :: l =>
        let old := get d v in let new := N.land old m in
        if empty new then None else if N.eqb new old then narrow by_ l d queue
        else narrow by_ l (put d v new) (fold_left (enqueue by_) (watch v) queue)
    end.

  Fixpoint settle (fuel : nat) (state : option (domains * list junction)) : option domains :=
    match state, fuel with
    | None, _ => None
    | Some (d, _), O => Some d
    | Some (d, j :: queue), S fuel => settle fuel (narrow (Some (piece j)) (revise d j) d queue)
    | Some (d, []), S fuel =>
        match enforce d (terms P) with
        | None => None
        | Some [] => Some d
        | Some l => settle fuel (narrow None l d [])
        end
    end.

  (** Junctions that the loop cannot reach from outside *)

  Definition usable d v := negb (N.eqb (get d v) 1).
  Definition marked (marks : domains) j := empty (get marks (piece j)).

  Fixpoint flood (fuel : nat) d marks (arcs : list var) : domains :=
    match fuel, arcs with
    | S fuel, v :: arcs =>
        let enters j := if marked marks j then false else member v (ins j) in
        match (if usable d v then filter enters (watch v) else []) with
        | j :: _ => flood fuel d (put marks (piece j) 0%N) (outs j ++ arcs)
        | [] => flood fuel d marks arcs
        end
    | _, _ => marks
    end.

  Variable entrances : list var.

  Definition closes d :=
    let marks := flood max_steps d (PositiveMap.empty _) entrances in
    let U := filter (fun j => negb (marked marks j)) (junctions P) in
    if every (fun j => N.odd (get d (piece j))) U then false else
    every (fun j => every (fun v =>
      if usable d v then some (fun i => member v (outs i)) U else true) (ins j)) U.

  Definition assume (l : narrowing) d queue : option domains :=
    match settle max_steps (narrow None l d queue) with
    | Some d => if closes d then None else Some d
    | None => None
    end.

  (** Search *)

  (* The junction with the fewest pieces, among those at an arc that is surely used if there are any. *)
  Definition branch (first : list var) d : option (var * N) :=
    match find (fun v => if N.odd (get d v) then usable d v else false) first with
    | Some v => Some (v, 1%N)
    | None => option_map snd (fold_left (fun best j =>
        match values (get d (piece j)) with
        | k :: _ :: more =>
            let loose := every (fun v => N.odd (get d v)) (ins j ++ outs j) in
            let cost := (length more + if loose then 13 else 0)%nat in
            if match best with Some (least, _) => Nat.ltb cost least | None => true end
            then Some (cost, (piece j, only k)) else best
        | _ => best
        end) (junctions P) None)
    end.

  (* Looks for decided domains that are not [expected]. *)
  Fixpoint search (expected : domains -> bool) first (depth : nat) (l : narrowing) d (budget : N) :=
    match depth, budget with
    | O, _ | _, N0 => OutOfBudget
    | S depth, _ =>
        match assume l d [] with
        | None => Exhausted (N.pred budget)
        | Some d =>
            match branch first d with
            | None => if expected d then Exhausted (N.pred budget) else Found d
            | Some (v, m) =>
                match search expected first depth [(v, m)] d (N.pred budget) with
                | Exhausted rest => search expected first depth [(v, N.ldiff (get d v) m)] d rest
                | other => other
                end
            end
        end
    end.

  (** Probing: a value goes if a short search finds no solution that has it *)

  Definition probe (budget : N) (v : var) (state : probed) (k : nat) : probed :=
    let d := narrowed state in
    let fresh :=
      N.ldiff (get d v) (match PositiveMap.find v (seen state) with Some m => m | None => 0%N end) in
    if if N.testbit_nat fresh k then N.eqb (get d v) (only k) else true then state else
    match search (fun _ => false) [] max_steps [(v, only k)] d budget with
    | Exhausted _ =>
        match assume [(v, N.ldiff (get d v) (only k))] d [] with
        | Some d => {| narrowed := d; seen := seen state; gave_up := gave_up state |}
        | None => state
        end
    | Found s =>
        let add u m all :=
          put all u (match PositiveMap.find u all with Some n => N.lor m n | None => m end) in
        {| narrowed := d; seen := PositiveMap.fold add s (seen state); gave_up := gave_up state |}
    | OutOfBudget => {| narrowed := d; seen := seen state; gave_up := true |}
    end.

  Definition probe_all budget (ports : list var) d : probed :=
    let each skip state v :=
      fold_left (probe budget v) (values (N.ldiff (get (narrowed state) v) skip)) state in
    let state :=
      fold_left (each 1%N) ports {| narrowed := d; seen := PositiveMap.empty _; gave_up := false |} in
    (* Pieces are probed only to help the searches about ports that gave up. *)
    if gave_up state then fold_left (each 0%N) (map piece (junctions P)) state else state.

  (** What is ruled out has no solution *)

  Variable value : var -> nat.
  Hypotheses (Solution : solves value P) (Watch : forall v, incl (watch v) (junctions P)).

  Definition good (state : option (domains * list junction)) :=
    match state with Some (d, queue) => fits value d /\ incl queue (junctions P) | None => False end.
  Definition kept (result : option domains) := match result with Some d => fits value d | None => False end.

  Lemma narrow_good by_ l : keeps value l -> forall d queue, good (Some (d, queue)) ->
    good (narrow by_ l d queue).
  Proof.
    induction l as [|[v m] l IH]; intros K d queue (F & Q); [easy|]. cbn [narrow].
    assert (New : has (N.land (get d v) m) (value v)) by (apply has_and; auto using in_eq).
    rewrite (not_empty _ _ New). specialize (IH (fun v m I => K v m (or_intror I))).
    destruct N.eqb; apply IH; split; auto.
    - intro u. rewrite get_put. destruct (Pos.eqb_spec u v) as [->|]; auto.
    - revert queue Q. generalize (Watch v). induction (watch v) as [|j js IHjs]; auto.
      intros (J & Js)%incl_cons_inv queue Q. apply IHjs; auto. unfold enqueue.
      destruct (if _ : bool then true else _); auto using incl_app, incl_cons, incl_nil_l.
  Qed.

  Lemma settle_kept fuel : forall state, good state -> kept (settle fuel state).
  Proof.
    destruct Solution as (J & T & _).
    induction fuel as [|fuel IH]; intros [[d [|j queue]]|] G; try easy; try apply G; cbn [settle].
    - destruct (enforce_keeps _ d _ (proj1 G) T) as ([|n l] & -> & K); [apply G|].
      now apply IH, narrow_good.
    - destruct G as (F & (I & Q)%incl_cons_inv). apply IH, narrow_good; [apply revise_keeps|]; now auto.
  Qed.

  Lemma never_closes d : fits value d -> closes d = false.
  Proof.
    intro F. unfold closes. set (U := filter _ _). destruct (every _ U) eqn:Idle; auto.
    apply not_true_iff_false. intro Shut. apply not_true_iff_false in Idle. apply Idle, every_true.
    intros j J. apply has_zero. replace O with (value (piece j)); auto.
    apply (proj2 (proj2 Solution) U (incl_filter _ _)); auto. clear j J. intros j v J V Used.
    rewrite every_true in Shut. specialize (Shut j J). rewrite every_true in Shut.
    specialize (Shut v V). unfold usable in Shut. specialize (F v).
    destruct (N.eqb_spec (get d v) 1) as [E|]; [now rewrite E, has_1 in F|].
    apply some_true in Shut as (i & I & O%member_In). eauto.
  Qed.

  Lemma assume_kept l d queue :
    keeps value l -> fits value d -> incl queue (junctions P) -> kept (assume l d queue).
  Proof.
    intros K F Q. unfold assume.
    pose proof (settle_kept max_steps _ (narrow_good None l K d queue (conj F Q))) as S.
    destruct settle; auto. now rewrite never_closes.
  Qed.

  Lemma keeps_one v m : has m (value v) -> keeps value [(v, m)].
  Proof. now intros H u n [[= <- <-]|[]]. Qed.

  Lemma search_exhausts expected first depth : forall l d budget rest,
    search expected first depth l d budget = Exhausted rest -> keeps value l -> fits value d ->
    exists d, fits value d /\ expected d = true.
  Proof.
    induction depth as [|depth IH]; intros l d [|budget] rest; try easy. cbn [search]. intros E K F.
    pose proof (assume_kept l d [] K F (incl_nil_l _)) as A. destruct assume as [d'|]; [|easy].
    destruct branch as [[v m]|]; [|destruct (expected d') eqn:X; [eauto | easy]].
    destruct (search _ _ _ [(v, m)] _ _) eqn:First; try easy.
    destruct (has_dec m (value v)); [apply IH in First | apply IH in E]; auto; apply keeps_one; auto.
    now apply has_diff.
  Qed.

  Lemma probe_fits budget v state k :
    fits value (narrowed state) -> fits value (narrowed (probe budget v state k)).
  Proof.
    intro F. unfold probe. destruct (if _ : bool then _ else true); auto.
    destruct search eqn:E; auto.
    assert (K : keeps value [(v, N.ldiff (get (narrowed state) v) (only k))]).
    { apply keeps_one, has_diff. split; auto. intros K%keeps_one.
      now destruct (search_exhausts _ _ _ _ _ _ _ E K F). }
    pose proof (assume_kept _ _ [] K F (incl_nil_l _)). now destruct assume.
  Qed.

  Lemma probe_all_fits budget ports d :
    fits value d -> fits value (narrowed (probe_all budget ports d)).
  Proof.
    intro F. unfold probe_all. set (P' s := fits value (narrowed s)).
    destruct gave_up; repeat (apply (fold_left_keeps P');
      [intros; apply (fold_left_keeps P'); [intros ? ?; apply probe_fits | assumption]|]); exact F.
  Qed.
End Solver.
