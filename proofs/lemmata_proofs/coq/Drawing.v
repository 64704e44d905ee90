(* How a tile is written down. These definitions only spell out a tile's data: what the theorems
   say of a tile holds of whatever they produce. *)
From Lemmata Require Export Tiling.
#[global] Open Scope string_scope.
#[global] Open Scope list_scope.
#[global] Open Scope Z_scope.

(* One character for each cell, in reading order. White space is skipped. *)
Definition picture h w (text : string) : list (cell * ascii) :=
  combine (cells h w) (filter (fun a => (32 <? N_of_ascii a)%N) (list_ascii_of_string text)).

Definition numbered (grounds : list (cell * ascii)) (numbers : list (cell * Z)) :=
  map (fun p => (fst p, (snd p, map snd (select (fun k => fst k = fst p) numbers)))) grounds.

Definition blank h w := map (fun x => (x, "."%char)) (cells h w).

(* Walls between different letters, and all round the picture. *)
Definition borders (letters : list (cell * ascii)) : list edge :=
  flat_map (fun p => map (pair (fst p))
    (select (fun y => lookup " "%char letters y <> snd p) (beside (fst p)))) letters.

(* The arcs of a walk from this cell, by steps N, E, S and W. *)
Fixpoint walk (x : cell) (steps : string) : list edge :=
  match steps with
  | EmptyString => []
  | String a steps =>
      let y := plus x (match a with "N" => (-1, 0) | "E" => (0, 1) | "S" => (1, 0)
        | _ => (0, -1) end)%char
      in (x, y) :: walk y steps
  end.

Definition reversed (d : list edge) : list edge := rev (map (fun a => (snd a, fst a)) d).
Definition both_ways (ways : list (list edge)) := ways ++ map reversed ways.
