//! Writes the window's side of the API, so that each type and command is declared once.

use std::{
    any::TypeId,
    collections::{BTreeMap, HashSet},
};

use heck::ToLowerCamelCase;
use tiller_surface::Problem;
use ts_rs::{Config, TS, TypeVisitor};

use crate::{Session, topics};

/// The TypeScript module with every type that crosses the bridge, and a caller for each command.
pub fn typescript() -> String {
    let mut module = Module::default();
    module.name::<Problem>();
    topics::describe(&mut module);
    Session::describe(&mut module);
    let types: Vec<_> = module.types.into_values().collect();
    format!(
        "// Written by `cargo xtask generate` from the Rust declarations. Do not edit.\n\n\
         import {{ call }} from \"./bridge\";\n\n{}\n\n{}\n",
        types.join("\n\n"),
        module.commands.join("\n\n"),
    )
}

#[derive(Default)]
pub(crate) struct Module {
    config: Config,
    visited: HashSet<TypeId>,
    types: BTreeMap<String, String>,
    commands: Vec<String>,
}

impl Module {
    /// Declares a type and all that it mentions, and gives its name.
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    pub fn command<T: TS + 'static>(&mut self, name: &str, doc: &str, arguments: &[(&str, String)]) {
        let typed: Vec<_> = arguments.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        let names: Vec<_> = arguments.iter().map(|(name, _)| *name).collect();
        let (function, result) = (name.to_lower_camel_case(), self.name::<T>());
        self.commands.push(format!(
            "/**{doc} */\nexport const {function} = ({}): Promise<{result}> => call(\"{name}\", {{ {} }});",
            typed.join(", "),
            names.join(", "),
        ));
    }
}

impl TypeVisitor for Module {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.visited.insert(TypeId::of::<T>()) {
            return;
        }
        // Only a derived type has a path. The others are TypeScript's own.
        if T::output_path().is_some() {
            let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
            let earlier = self.types.insert(T::ident(&self.config), declaration.clone());
            assert!(
                earlier.is_none_or(|earlier| earlier == declaration),
                "two types share a name: {declaration}"
            );
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}
