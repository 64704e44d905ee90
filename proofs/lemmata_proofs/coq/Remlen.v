(* Front file: our reduction to Remembered Length, which shades no cell, is a bijection. The rules are
   those of Section 2.3 of the T-metacell paper, and the loop keeps off shaded cells. A region is
   exited across a wall. *)
From Lemmata Require Export Drawing.

Definition shaded (s : square) := holds (fst s = "#"%char).
Definition section b (d : list edge) x :=
  select (connected (select (fun a => wall b (fst a) (snd a) = false) d) x) (cells (rows b) (cols b)).

Definition rules b d :=
  (forall x, In x (cells (rows b) (cols b)) -> visits d x <-> shaded (square_at b x) = false) /\
  forall a, In a d -> wall b (fst a) (snd a) = true ->
    forall y, In y (region shaded b (fst a)) -> forall k, In k (snd (square_at b y)) ->
    Z.of_nat (length (section b d (snd a))) = k.

(* Each letter is a region. *)
Definition regions letters numbers :=
  Build_tile (numbered (blank 5 5) numbers) (borders (picture 5 5 letters)).
Definition ones := map (fun x : cell => (x, 1)).
Definition four := [
  regions "aaaaa abaaa abaca aadaa aaeaa" [((1, 1), 14); ((3, 2), 4)]
    [walk (2, -1) "EENWNEESENESSSSWNNWSWWSEES"; walk (2, 5) "WWWWNEEENWWWWSSSSENEEESWWS"];
  regions "aaaaa aaaaa bcdef ghhhi ggjii"
    ([((2, 2), 10); ((3, 1), 3); ((4, 2), 2)] ++
     ones [(0, 0); (2, 0); (2, 1); (2, 3); (2, 4); (3, 0); (4, 3)])
    [walk (5, 2) "NNWSWNNEENWWNEEEESWSSSENNE"; walk (5, 2) "NNESENNWWNEENWWWWSESSSWNNW"];
  regions "aaaaa abcda efcgh ijklm iinmm"
    ([((1, 1), 7); ((3, 1), 3); ((3, 3), 3)] ++
     ones [(0, 0); (1, 2); (2, 0); (2, 1); (2, 3); (2, 4); (3, 0); (4, 2); (4, 3)])
    [walk (2, -1) "EESWSEENNNWWNEEEESWSSSENNE"; walk (5, 2) "NNWSWNNENWNEEEESWWSESSENNE"];
  regions "aaaaa abcda effgh ijfgk iifkk"
    ([((1, 2), 2); ((1, 3), 7); ((2, 4), 3); ((3, 1), 3); ((4, 3), 2)] ++
     ones [(0, 0); (2, 0); (2, 3); (3, 0)])
    [walk (2, 5) "WSSWNNNENWWWWSSENESSWWSEES"; walk (2, 5) "WSSWWNENNENWWWWSEESWSSWNNW"]].
Definition tiles := flat_map (turnings 5) (four ++ map (mirrored 5) four).

Definition remlen_bijection := bijection rules True 5 5 tiles.
