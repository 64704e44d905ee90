(* Front file: our reduction to All or Nothing is a bijection. The rules are those of Section 2.1 of
   the T-metacell paper. *)
From Lemmata Require Export Drawing.

Definition is_visited (d : list edge) (R : list cell) := exists y, In y R /\ visits d y.

(* How often the loop enters the region or exits it. Twice is once in and once out. *)
Definition passes_walls b (d : list edge) (R : list cell) :=
  count (fun a => linked d (fst a) (snd a) /\ wall b (fst a) (snd a) = true)
        (flat_map (fun y => map (pair y) (beside y)) R).

Definition rules b d := forall x, In x (cells (rows b) (cols b)) ->
  let R := region (fun _ => false) b x in
  (is_visited d R -> forall y, In y R -> visits d y) /\
  passes_walls b d R <= 2 /\
  forall z, In z (beside x) -> on_grid (rows b) (cols b) z -> ~ In z R ->
    is_visited d R \/ is_visited d (region (fun _ => false) b z).

Definition tiles := turnings 7 {|
  squares := numbered (blank 7 7) [];
  walls := borders (picture 7 7 "aaaaaaa
                                 abaacca
                                 aaddcaa
                                 efddcgh
                                 eeidcch
                                 iiidhch
                                 iiiihhh");
  routes := both_ways [walk (3, -1) "ESENNWNNEESENEEESSWSESSSWWNWNNNWSSSWWSEEES";
                       walk (3, -1) "ESEESWWSEEENNNNWSWNWNNEESENEEESSWNWSSSESWSEENNNE";
                       walk (3, 7) "WSSSWWNENWNNNESENNWWWSWNWWSSESWSEESWWSEEES"] |}.

Definition nothing_bijection := bijection rules False 7 7 tiles.
