/* The functions of Z3 that we use, as a table that is filled when the library is first needed. */
#ifndef FRONTEND_EXPORT_SMT_Z3_LIBRARY_H
#define FRONTEND_EXPORT_SMT_Z3_LIBRARY_H

#include <z3.h>

/* clang-format off */
#define Z3_FUNCTIONS(X) \
    X(mk_config) X(del_config) X(mk_context) X(del_context) X(set_error_handler) \
    X(get_error_code) X(update_param_value) X(get_estimated_alloc_size) \
    X(mk_string_symbol) X(mk_int_symbol) X(mk_bool_sort) X(mk_int_sort) \
    X(mk_const) X(mk_fresh_const) X(mk_numeral) X(mk_true) X(mk_false) \
    X(mk_not) X(mk_and) X(mk_implies) X(mk_ite) X(mk_eq) \
    X(mk_le) X(mk_add) X(mk_sub) X(mk_mul) X(mk_div) X(mk_mod) \
    X(mk_fresh_func_decl) X(mk_app) X(mk_forall_const) X(to_app) X(get_sort) \
    X(mk_params) X(params_inc_ref) X(params_dec_ref) X(params_set_uint) X(params_set_bool) \
    X(mk_simple_solver) X(mk_solver_for_logic) X(solver_inc_ref) X(solver_dec_ref) \
    X(solver_set_params) X(solver_assert) X(solver_check_assumptions) \
    X(solver_get_model) X(solver_get_statistics) \
    X(model_inc_ref) X(model_dec_ref) X(model_eval) X(model_get_const_interp) X(get_app_decl) \
    X(get_bool_value) X(get_numeral_int64) \
    X(stats_inc_ref) X(stats_dec_ref) X(stats_size) X(stats_get_key) X(stats_is_uint) \
    X(stats_get_uint_value) X(stats_get_double_value)
/* clang-format on */

#define Z3_POINTER_TO(name) __typeof__(Z3_##name) *(name);

typedef struct {
    Z3_FUNCTIONS(Z3_POINTER_TO)
} Z3Library;

/* NULL if it cannot be loaded, which prover_obstacle() explains. */
const Z3Library *z3_library(void);

#endif
