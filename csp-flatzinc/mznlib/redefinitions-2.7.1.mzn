% Tells the solver, which refuses to round a float that may be undefined.
predicate csp_float_rounded(var float: x);

% Each result is the one integer that lies within the interval.
predicate float_floor(var float: x, var int: y) = csp_float_rounded(x) /\ y <= x /\ x < y + 1;
predicate float_ceil(var float: x, var int: y) = float_floor(-x, -y);
predicate float_round(var float: x, var int: y) =
  if lb(x) >= 0 then float_floor(x + 0.5, y)
  elseif ub(x) <= 0 then float_ceil(x - 0.5, y)
  else (x >= 0 -> float_floor(x + 0.5, y)) /\ (x < 0 -> float_ceil(x - 0.5, y))
  endif;

% Optionals for csp_declarations.mzn, in releases that have tuples. MiniZinc passes the result of a
% deprecated function through `mzn_deprecate`. Numbers in place of its two strings select these
% overloads, which give no warning.
annotation mzn_deprecated(int: version, int: url);

function tuple(var bool, var bool): opt_internal_bool(var opt bool: x) :: mzn_deprecated(0, 0);
function tuple(var bool, var bool): mzn_deprecate(string: name, int: version, int: url,
                                                  tuple(var bool, var bool): x) :: promise_total =
  let { constraint csp_declare_optional_bool("", x.1, x.2); } in x;

function tuple(var bool, var int): opt_internal_int(var opt int: x) :: mzn_deprecated(0, 0);
function tuple(var bool, var int): mzn_deprecate(string: name, int: version, int: url,
                                                 tuple(var bool, var int): x) :: promise_total =
  let { constraint csp_declare_optional_int("", x.1, x.2); } in x;
