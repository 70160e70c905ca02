% MiniZinc states `x != v` by taking that one double out of the domain of `x`, a gap that does not
% show in the 16 digits that it writes. So it is stated again here.

test csp_is_just_below(float: a, float: b) =
  if a < b /\ abs(a) < infinity /\ abs(b) < infinity then b - a <= max(abs(a) * 4.5e-16, 1.0e-300)
  else false
  endif;

predicate float_in(var float: x, float: l, float: u) = l <= x /\ x <= u;

predicate float_dom(var float: x, array[int] of float: as) =
  float_in(x, as[1], as[length(as)]) /\
  forall(i in 1..length(as) div 2 - 1)(
    let { float: below = as[2 * i]; float: above = as[2 * i + 1]; } in
    if csp_is_just_below(below, above) then float_ne(x, below + (above - below) / 2.0)
    else x <= below \/ above <= x
    endif
  );

% A bound of `x` lies just inside of `v`. Rounding can do that too; the solver tells which it was.
% It gets only the name, as MiniZinc may have dropped the variable.
predicate csp_float_beside(string: x, float: v);

% The round numbers that lie just outside of `l..u`.
function array[int] of float: csp_beside(float: l, float: u) =
  [v | e in [l, u] where abs(e) < 1.0e12, v in [int2float(round(e * 1024.0)) / 1024.0]
     where csp_is_just_below(v, l) \/ csp_is_just_below(u, v)];

predicate mzn_reverse_map_var(var float: x) =
  if has_bounds(x) then forall(v in csp_beside(lb(x), ub(x)))(csp_float_beside(show(x), v))
  else true
  endif;
