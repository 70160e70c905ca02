% A float that a condition chooses: n is 0, 1, 2, 5, 6 or 7.
% expect: 6 solutions
var 0..9: n;
constraint if n > 4 then sqrt(n) else n / 2 + 1.25 endif < 2.75;
solve satisfy;
