//! Plain values of chess, which know nothing of the model.

pub(crate) mod catalogue;
