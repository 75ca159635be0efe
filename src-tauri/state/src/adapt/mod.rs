//! Pure translations between the wire types and the model.

mod access;
mod approval;
mod catalog;
mod item;

pub use access::*;
pub use approval::*;
pub use catalog::*;
pub use item::*;
