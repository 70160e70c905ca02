% Magic hexagons of -9..9, whose fifteen lines each sum to 0.
% expect: 312 solutions
include "alldifferent.mzn";
array[1..19] of var -9..9: h;
array[int] of set of int: lines = [
    1..3, 4..7, 8..12, 13..16, 17..19,
    {1, 4, 8}, {2, 5, 9, 13}, {3, 6, 10, 14, 17}, {7, 11, 15, 18}, {12, 16, 19},
    {3, 7, 12}, {2, 6, 11, 16}, {1, 5, 10, 15, 19}, {4, 9, 14, 18}, {8, 13, 17}];
constraint alldifferent(h);
constraint forall(line in lines)(sum(i in line)(h[i]) = 0);
solve :: int_search(h, first_fail, indomain_min) satisfy;
