% A root under a condition, of numbers that may be negative and are all below 1.
% expect: 35 solutions
var 0..6: a;
var 0..9: b;
constraint a < 3 \/ sqrt(a - 3) > 1.0;
constraint b < 4 \/ sqrt(b / 10 - 0.4) > 0.5;
solve satisfy;
