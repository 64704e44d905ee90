(* Tests that any loop which takes a listed route through every tile obeys the description. *)
From Lemmata Require Export Local.

(* A tile with one of its routes, and the states proposed for entering and leaving by it. *)
Record passing := {
  its_tile : tile; its_way : list edge; its_spot : cell -> spot; its_sides : cell -> list cell;
  way_in : edge; way_out : edge; from : cell; to : cell; states_in : list nat; states_out : list nat }.

Section Tests.
  Variables (D : description) (h w : Z).
  Notation inside := (on_grid h w).
  Definition heading (a : edge) := minus (snd a) (fst a).

  (** Labels. Their choice is not proved right, but tested. *)

  Definition moves (spot : cell -> spot) (last_wall : bool) (a b : edge) :=
    let here := spot (snd a) in
    step D (read here) (heading a) (heading b) (if holds (inside (snd b)) then walled here (heading b)
      else last_wall).

  (* A labelling from the state [q] to each state that the route can lead to. *)
  Definition runs spot (way : list edge) last_wall q : list (nat * list (cell * nat)) :=
    fold_left (fun so_far '(a, b) =>
      let table := moves spot last_wall a b in
      fold_left (fun found '(q, labels) => fold_left (fun found next =>
        if holds (In next (once D) \/ In next (map fst found)) then found
          else (next, (snd b, next) :: labels) :: found)
        (nth q table []) found) so_far [])
      (combine way (tl way)) [(q, [(snd (hd (origin, origin) way), q)])].

  Definition passing_of (crossable : edge -> list nat) t spot way :=
    let first := entry h w way in let last := exit h w way in
    let ends q := select (fun k =>
      In k (crossable last)) (map fst (runs spot way (walled (spot (fst last)) (heading last)) q)) in
    let live := select (fun p => ~ In (fst p) (once D) /\ snd p <> [])
      (map (fun q => (q, ends q)) (crossable first)) in
    {| its_tile := t; its_way := way; its_spot := spot; its_sides := memo_grid h w (crossed way);
       way_in := first; way_out := last; from := comes h w way; to := goes h w way;
       states_in := map fst live;
       states_out := select (fun k => forall p, In p live -> In k (snd p)) (crossable last) |}.

  Definition passings crossable tiles :=
    flat_map (fun t => map (passing_of crossable t (spots D h w t)) (routes t)) tiles.

  Definition feeds e n := plus (to e) (from n) = origin.
  Definition seam e n := hd O (select (fun q => In q (states_in n)) (states_out e)).
  Definition seam_wall e n := walled (its_spot e (fst (way_out e))) (heading (way_out e)) ||
                              walled (its_spot n (snd (way_in n))) (opposite (heading (way_in n))).

  Definition labelling e q q' last_wall : cell -> nat :=
    lookup O (hd [] (map snd (select (fun p =>
      fst p = q') (runs (its_spot e) (its_way e) last_wall q)))).

  Definition leads_between e q q' last_wall := let label := labelling e q q' last_wall in
    Nat.eqb (label (snd (way_in e))) q && Nat.eqb (label (snd (way_out e))) q' &&
    every (fun a => every (fun b => if same (snd a) (fst b) then
      let here := label (snd a) in
      Nat.ltb here (states D) && holds (~ In here (once D)) &&
      holds (In (label (snd b)) (nth here (moves (its_spot e) last_wall a b) []))
      else true) (its_way e)) (its_way e).

  Definition labels_close all e :=
    let after := unique (map (fun n => (seam e n, seam_wall e n)) (select (feeds e) all)) in
    every (fun q => every (fun k => leads_between e q (fst k) (snd k)) after)
          (unique (map (fun p => seam p e) (select (fun p => feeds p e) all))).

  Lemma leads_between_true e q q' last_wall : leads_between e q q' last_wall = true ->
    let label := labelling e q q' last_wall in
    label (snd (way_in e)) = q /\ label (snd (way_out e)) = q' /\
    forall a, In a (its_way e) -> forall b, In b (its_way e) -> snd a = fst b ->
      (label (snd a) < states D)%nat /\ ~ In (label (snd a)) (once D) /\
      In (label (snd b)) (nth (label (snd a)) (moves (its_spot e) last_wall a b) []).
  Proof.
    intros ((First%Nat.eqb_eq & Last%Nat.eqb_eq)%andb_prop & Each)%andb_prop.
    do 2 (split; [assumption|]).
    intros a A b B E%same_right. apply (proj1 (every_true _ _) (proj1 (every_true _ _) Each a A)) in B.
    cbv beta zeta in B. now rewrite E, !andb_true_iff, !holds_true, Nat.ltb_lt in B.
  Qed.

  (** Conditions. One that looks beyond its tile is tried with everything that could lie there. *)

  Definition sight_in (known : list (cell * option (option passing))) x : sight :=
    let '(p, y) := if within h w x then (origin, x) else (place h w x, inner h w x) in
    match lookup None known p with
    | None => Unknown
    | Some None => Beyond
    | Some (Some e) => let here := its_spot e y in let through := its_sides e y in
        Seen (written here) (fun f => Const (Z.b2z (f through))) (walled here)
             (if same p origin then own_region here else option_map (map (offset h w p)) (own_region here))
    end.

  Fixpoint touched (e : passing) q x : list cell :=
    match q with
    | Walled s => [place h w (plus x s)]
    | Arm s => [plus (place h w x) s]
    | At o q => place h w (plus x o) :: touched e q (plus x o)
    | InRegion q => if holds (inside x)
      then match own_region (its_spot e x) with Some R => flat_map (touched e q) R | None => [] end else []
    | Plus a b | AtLeast a b => touched e a x ++ touched e b x
    | _ => []
    end.

  Definition may_lie e p (there : option passing) :=
    match there with
    | None => holds (p <> to e /\ p <> from e)
    | Some n => holds ((p = to e <-> plus p (from n) = origin) /\
      (p = from e <-> plus p (to n) = origin))
    end.

  Definition holds_in_sight known q x :=
    1 <=? eval (fun _ => O) (least (estimated (sight_in known) (reach h w) q x)).

  Fixpoint holds_beside_all all e known (places : list cell) q x :=
    match places with
    | [] => false
    | p :: places => every (fun there =>
        if may_lie e p there then let known := (p, Some there) :: known in
          if holds_in_sight known q x then true else holds_beside_all all e known places q x
        else true) (None :: map Some all)
    end.

  Definition always_holds all e q x := let known := [(origin, Some (Some e))] in
    if holds_in_sight known q x then true
    else holds_beside_all all e known (select (fun p => p <> origin) (unique (touched e q x))) q x.

  Definition conditions_hold all e x := let here := its_spot e x in
    every (fun q => always_holds all e q x) (conditions D (written here) (snd (read here))).
End Tests.
