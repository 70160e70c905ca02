% Independent sets of a grid whose cells are declared and constrained in a scrambled order (OEIS A006506).
% expect: 18396766424410124752958806046933947217821482942 solutions
int: n = 16;
array[0..n * n - 1] of var bool: x;
function var bool: cell(int: k) = x[(k * k * 2 + k * 101 + 7) mod (n * n)];
constraint forall(j in 0..n * n - 1)(let { int: k = j * 77 mod (n * n) } in
  (k mod n > 0 -> not (cell(k) /\ cell(k - 1))) /\ (k >= n -> not (cell(k) /\ cell(k - n))));
solve satisfy;
