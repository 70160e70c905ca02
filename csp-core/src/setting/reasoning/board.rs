//! Where a model's variables lie on the reasoner's board.

use crate::IntVar;
use crate::kernel::Var;

/// On the board, a variable has the index that it has in the model.
pub(in crate::setting) fn on_board(var: IntVar) -> Var {
    Var(var.index() as u32)
}
