//! Pure translations between the wire types and the model.

#![allow(missing_docs)]

mod access;
mod approval;
mod catalog;
mod item;
mod message;
mod question;

pub use access::*;
pub use approval::*;
pub use catalog::*;
pub use item::*;
pub use message::*;
pub use question::*;
