% A set or optional variable reaches the solver as loose Booleans and integers. These predicates say
% which belong together, for --count and --candidates. They hold for any values.
%
% MiniZinc has no hook for this, so they are attached to the functions with which the standard
% library makes those parts. Nothing here may make a part itself: it could come out as a second
% copy, or with --keep-paths be merged with that of another variable.
predicate csp_declare_optional_bool(string: name, var bool: is_present, var bool: value);
predicate csp_declare_optional_int(string: name, var bool: is_present, var int: value);
predicate csp_declare_set(string: name, array[int] of int: values, array[int] of var bool: has);
predicate csp_declare_array(string: name, array[int] of int: bounds, string: elements);

predicate set2bools_bit_reif(var set of int: x, int: i, var bool: b) =
  if i in ub(x) then csp_describe_set(x) else not b endif;
predicate csp_describe_set(var set of int: x) =
  csp_declare_set(show(x), [i | i in ub(x)], [i in x | i in ub(x)]);

% Optionals in MiniZinc 2.6. For later releases see redefinitions-2.7.1.mzn; there the two overloads
% on floats only let these lines pass the type check.
predicate deopt_internal_bool_reif(var opt bool: x, var bool: b) =
  csp_declare_optional_bool(show(x), occurs_internal_bool(x), b);
predicate occurs_internal_int_reif(var opt int: x, var bool: b) =
  csp_declare_optional_int(show(x), b, deopt_internal_int(x, b));
function var bool: occurs_internal_bool(var opt float: x) = abort("not a Boolean");
function var int: deopt_internal_int(var opt float: x, var bool: b) = abort("not an integer");

% An array is shown by its name where it is the argument of an annotation.
annotation csp_name(array[$U] of var set of int: a);
function ann: csp_name(array[$U] of var opt $T: a) :: output_only;
function ann: csp_name(array[$U] of opt $T: a) = empty_annotation;

predicate csp_describe_array(string: name, array[int] of set of int: index_sets,
                             array[int] of string: elements) =
  if length(elements) = 0 \/ ("csp_name(X_INTRODUCED_" < name /\ name < "csp_name(X_INTRODUCED_~")
  then true
  else csp_declare_array(name, [e | s in index_sets, e in [min(s), max(s)]], join(";", elements))
  endif;

predicate mzn_reverse_map_var(array[int] of var set of int: a) =
  csp_describe_array(show(csp_name(a)), [index_set(a)], [show(x) | x in a]);
predicate mzn_reverse_map_var(array[int, int] of var set of int: a) =
  csp_describe_array(show(csp_name(a)),
    [index_set_1of2(a), index_set_2of2(a)], [show(x) | x in a]);
predicate mzn_reverse_map_var(array[int, int, int] of var set of int: a) =
  csp_describe_array(show(csp_name(a)),
    [index_set_1of3(a), index_set_2of3(a), index_set_3of3(a)], [show(x) | x in a]);
predicate mzn_reverse_map_var(array[int] of var opt int: a) =
  csp_describe_array(show(csp_name(a)), [index_set(a)], [show(x) | x in a]);
predicate mzn_reverse_map_var(array[int, int] of var opt int: a) =
  csp_describe_array(show(csp_name(a)),
    [index_set_1of2(a), index_set_2of2(a)], [show(x) | x in a]);
predicate mzn_reverse_map_var(array[int, int, int] of var opt int: a) =
  csp_describe_array(show(csp_name(a)),
    [index_set_1of3(a), index_set_2of3(a), index_set_3of3(a)], [show(x) | x in a]);
predicate mzn_reverse_map_var(array[int] of var opt bool: a) =
  csp_describe_array(show(csp_name(a)), [index_set(a)], [show(x) | x in a]);
predicate mzn_reverse_map_var(array[int, int] of var opt bool: a) =
  csp_describe_array(show(csp_name(a)),
    [index_set_1of2(a), index_set_2of2(a)], [show(x) | x in a]);
predicate mzn_reverse_map_var(array[int, int, int] of var opt bool: a) =
  csp_describe_array(show(csp_name(a)),
    [index_set_1of3(a), index_set_2of3(a), index_set_3of3(a)], [show(x) | x in a]);
