(* The tile checker. A *seam* is the border between two tiles, and a *port* an arc across it.

   It keeps, for each tile, domains that hold the values of every solution of every laid board. It
   narrows them by the tile's own constraints, and across the seams: the loop leaves a tile only in
   a state in which some tile can take it in. Once the loop can cross at the exits alone, a search
   shows that it takes a listed route. Closing.v tests the converse. *)
From Lemmata Require Export Closing Solver.

(* Why tiles are refused. A number is the position of a tile in the list. *)
Inductive verdict :=
| Accepted
| Misdrawn (tile : nat)
| NotSealed (tile : nat)
| BadRoutes (tile : nat)
| ExitsApart
| NoCover
| MayBeMissed (tile : nat)
| Strays (tile : nat) (arcs : list edge) (out_of_budget : bool)
| OtherPath (tile : nat) (arcs : list edge)
| Undecided (tile : nat)
| LabelsOpen (tile : nat) (way : list edge)
| ConditionOpen (tile : nat) (way : list edge) (x : cell).

(* A tile, with the variable of each of its keys, and of those that cross its border. *)
Record copy :=
  { number : nat; copied : tile; variables : list (edge * var); ports : list (edge * var) }.

(* Copies that have the same constraints. *)
Record class :=
  { shared : problem; start : narrowing; watching : var -> list junction; copies : list copy }.

Definition passage_data p := (code p, enter p, leave p, table p).
Definition junction_data j := (piece j, ins j, outs j, map passage_data (passages j)).
Definition problem_data P := (map junction_data (junctions P), terms P).

Definition size (d : domains) := PositiveMap.fold (fun _ m n => n + Z.of_nat (length (values m))) d 0.

Section Checker.
  Variables (D : description) (h w : Z) (tiles : list tile) (max_steps : nat).
  Notation inside := (on_grid h w).

  Definition copy_of k t :=
    let var := variable h w t in let all := map (fun k => (k, var k)) (keys h w t) in
    {| number := k; copied := t; variables := all;
       ports := select (fun p => ~ (inside (fst (fst p)) /\ inside (snd (fst p)))) all |}.

  Fixpoint join P l cp (classes : list class) :=
    match classes with
    | [] => [{| shared := P; start := l; watching := watchers (junctions P); copies := [cp] |}]
    | cl :: rest =>
        if same (l, problem_data P) (start cl, problem_data (shared cl))
        then {| shared := shared cl; start := start cl; watching := watching cl;
          copies := copies cl ++ [cp] |} :: rest
        else cl :: join P l cp rest
    end.

  Definition numbered_tiles := combine (seq 0 (length tiles)) tiles.
  Definition classes := let over_wall := after_wall D h w tiles in
    fold_left (fun found '(k, t) =>
      join (constraints D h w t) (initial D h w over_wall t) (copy_of k t) found)
              numbered_tiles [].

  Definition port_variables cl := match copies cl with cp :: _ => map snd (ports cp) | [] => [] end.
  (* Terms that can no longer fail are left out. *)
  Definition trimmed cl d :=
    {| junctions := junctions (shared cl);
      terms := filter (fun e => fst (bounds d e) <? 0) (terms (shared cl)) |}.
  Definition entrances cl := match copies cl with
    | cp :: _ => map snd (select (fun p => inside (snd (fst p))) (ports cp)) | [] => [] end.
  Definition assuming cl l d queue :=
    assume max_steps (trimmed cl d) (watching cl) (entrances cl) l d queue.
  Definition narrowed_by cl l d queue := match assuming cl l d queue with Some d => d | None => d end.

  Definition may_be_missed cl :=
    let js := junctions (shared cl) in
    if assuming cl (map (fun j => (piece j, 1%N)) js) (domains_of (start cl)) js then true else false.

  (** Narrowing *)

  Notation facts := (list (class * domains)).

  (* An arc across the border, as the tile on its other side sees it. *)
  Definition across (k : edge) :=
    both (offset h w (opposite (plus (place h w (fst k)) (place h w (snd k))))) k.

  Definition crossable (known : facts) : edge -> N :=
    memo (match known with (cl, _) :: _ =>
      flat_map (fun cp => map fst (ports cp)) (firstn 1 (copies cl)) | [] => [] end)
      (fun k => union (fun '(cl, d) => union (fun cp =>
         union (fun p => if same (fst p) k then get d (snd p) else 0%N) (ports cp)) (copies cl)) known).

  Definition seams (known : facts) : facts :=
    let other := crossable known in
    map (fun '(cl, d) => (cl, narrowed_by cl (map (fun v => (v, union (fun cp =>
      match find (fun p => Pos.eqb (snd p) v) (ports cp) with
      | Some p => N.lor 1 (other (across (fst p)))
      | None => get d v
      end) (copies cl))) (port_variables cl)) d [])) known.

  Definition sizes (known : facts) := sum (fun p => size (snd p)) known.

  Fixpoint match_seams (fuel : nat) (known : facts) : facts :=
    match fuel with
    | O => known
    | S fuel => let less := seams known in
      if sizes less =? sizes known then less else match_seams fuel less
    end.

  (* The ports other than the exits that the loop may still use. *)
  Definition strays cp d := let t := copied cp in
    let exits := map (entry h w) (routes t) ++ map (exit h w) (routes t) in
    select (fun k => ~ In k exits) (map fst (filter (fun p => usable d (snd p)) (ports cp))).

  Definition first_stray (known : facts) : option (nat * list edge) :=
    hd_error (flat_map (fun '(cl, d) => flat_map (fun cp =>
      match strays cp d with [] => [] | l => [(number cp, l)] end) (firstn 1 (copies cl))) known).

  (* Probing goes on while it gains, and with a larger budget when it gains little. Also tells
     whether a search ran out of budget at the end. *)
  Fixpoint rounds (fuel : nat) (most budget : N) (known : facts) : facts * bool :=
    match fuel, first_stray known with
    | S fuel, Some _ =>
        let tried := map (fun '(cl, d) =>
          (cl, probe_all max_steps (trimmed cl d) (watching cl) (entrances cl) budget (port_variables cl)
            d)) known in
        let less := match_seams max_steps (map (fun p => (fst p, narrowed (snd p))) tried) in
        let stuck := some (fun p => gave_up (snd p)) tried in
        let gain := sizes known - sizes less in
        if stuck && (budget <? most)%N &&
          (33 * gain <? sizes known) then rounds fuel most (8 * budget) less
        else if gain =? 0 then (less, stuck) else rounds fuel most budget less
    | _, _ => (known, false)
    end.

  (** Routes *)

  Definition pattern cp (way : list edge) :=
    map (fun p => (snd p, holds (In (fst p) way)))
      (select (fun p => fst (fst p) <> snd (fst p)) (variables cp)).
  Definition matches d :=
    every (fun p : var * bool => if snd p then negb (N.odd (get d (fst p))) else negb (usable d (fst p))).

  Definition other_paths (most : N) cl d :=
    let patterns := map (fun cp => map (pattern cp) (routes (copied cp))) (copies cl) in
    search max_steps (trimmed cl d) (watching cl) (entrances cl)
      (fun d => every (some (matches d)) patterns) (port_variables cl) max_steps [] d (200 * most).

  (** The verdict *)

  Definition andthen (v : verdict) (rest : unit -> verdict) :=
    match v with Accepted => rest tt | _ => v end.
  Definition each {A} (f : A -> verdict) := fix go l :=
    match l with [] => Accepted | x :: l => andthen (f x) (fun _ => go l) end.
  Definition unless (ok : bool) (fault : verdict) := if ok then Accepted else fault.
  Notation "v ;; rest" := (andthen v (fun _ => rest)) (at level 61, right associativity).

  Definition first_number cl := hd O (map number (copies cl)).
  Definition drawn cl d := flat_map (fun cp =>
    select (fun k => fst k <> snd k) (map fst (filter (fun p => usable d (snd p)) (variables cp))))
      (firstn 1 (copies cl)).

  Definition check_tiles directed {Kind : Dec directed} :=
    unless (holds (0 < h /\ 0 < w)) (Misdrawn O) ;;
    each (fun '(k, t) =>
      unless (holds (well_drawn h w t)) (Misdrawn k) ;;
      unless (if numbered_regions D then numbered_once D h w t else true) (NotSealed k) ;;
      unless (holds ((forall way, In way (routes t) -> is_route h w way) /\
        one_each (ends_of h w t))) (BadRoutes k)) numbered_tiles ;;
    unless (holds (exits_line_up h w tiles)) ExitsApart ;;
    unless (holds (covers directed h w tiles)) NoCover.

  Definition check_routes (known : facts) :=
    let masks := crossable known in
    let all := passings D h w (fun k => map Nat.pred (values (N.ldiff (masks k) 1))) tiles in
    each (fun e =>
      let k := position (routes (its_tile e), squares (its_tile e))
        (map (fun t => (routes t, squares t)) tiles) in
      unless (labels_close D h w all e) (LabelsOpen k (its_way e)) ;;
      each (fun x => unless (conditions_hold D h w all e x) (ConditionOpen k (its_way e) x))
        (cells h w)) all.

  Definition run directed {Kind : Dec directed} (most : N) :=
    check_tiles directed ;;
    let found := classes in
    each (fun cl => unless (negb (may_be_missed cl)) (MayBeMissed (first_number cl))) found ;;
    let begun := map (fun cl => (cl, narrowed_by cl [] (domains_of (start cl)) (junctions (shared cl))))
      found in
    let '(known, stuck) := rounds max_steps most 1 (match_seams max_steps begun) in
    match first_stray known with Some (k, arcs) => Strays k arcs stuck | None => Accepted end ;;
    each (fun '(cl, d) => match other_paths most cl d with
                          | Exhausted _ => Accepted
                          | Found d => OtherPath (first_number cl) (drawn cl d)
                          | OutOfBudget => Undecided (first_number cl)
                          end) known ;;
    check_routes known.
End Checker.

(* [budget] is the most steps that a search may take to rule out one value. *)
Definition check D directed {Kind : Dec directed} h w tiles (budget : N) :=
  run D h w tiles (Z.to_nat 4000) directed budget.
