(* Front file: our reduction to Water Walk is a bijection. The rules are those of Section 2.2 of the
   T-metacell paper. *)
From Lemmata Require Export Drawing.

Definition water b x := fst (square_at b x) = "~"%char.

(* The continuous ground cells in the loop, where it passes through x. *)
Definition section b (d : list edge) x :=
  select (connected (select (fun a => ~ water b (fst a) /\ ~ water b (snd a)) d) x)
    (cells (rows b) (cols b)).

Definition rules b d :=
  (forall x, In x (cells (rows b) (cols b)) -> forall k, In k (snd (square_at b x)) ->
     visits d x /\ Z.of_nat (length (section b d x)) = k) /\
  forall a, In a d -> forall a', In a' d -> snd a = fst a' ->
    ~ (water b (fst a) /\ water b (snd a) /\ water b (snd a')).

Definition tiles := turnings 5 {|
  squares := numbered (picture 5 5 "~~~~~
                                    ~~~~~
                                    ~...~
                                    ~~.~~
                                    ~~~~~") [((2, 1), 2)];
  walls := [];
  routes := both_ways [walk (2, -1) "EEENESEE"; walk (2, -1) "EEENESSWSS"; walk (2, 5) "WWNWSWSESS"] |}.

Definition waterwalk_bijection := bijection rules False 5 5 tiles.
