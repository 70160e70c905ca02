% A float must differ from values at the ends of its domain and inside it.
% expect: 2 solutions
var 0..9: x;
constraint sqrt(x) != 0.0 /\ sqrt(x) != 3.0 /\ sqrt(x) != 2.0;
constraint int2float(x) + 1.0 != 4.0 /\ int2float(x) <= 5.0 /\ int2float(x) != 5.0;
solve satisfy;
