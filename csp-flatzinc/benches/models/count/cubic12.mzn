% Labelled graphs in which every node has three neighbours (OEIS A002829).
% expect: 11555272575 solutions
int: n = 12;
array[1..n, 1..n] of var 0..1: edge;
constraint forall(a in 1..n)(edge[a, a] = 0 /\ sum(row(edge, a)) = 3) /\ forall(a, b in 1..n)(edge[a, b] = edge[b, a]);
solve satisfy;
