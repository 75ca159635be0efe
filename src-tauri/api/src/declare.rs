/// Makes each method of an `impl Session` a command. The module gets `call`, which runs one by name
/// with an object of JSON arguments, and `describe`, which types them all in TypeScript.
macro_rules! commands {
    (impl $target:ident {$(
        $(#[doc = $doc:literal])*
        async fn $name:ident(&$this:ident $(, $argument:ident: $type:ty)* $(,)?) -> Result<$result:ty> $body:block
    )*}) => {
        impl $target {
            $($(#[doc = $doc])* async fn $name(&$this $(, $argument: $type)*) -> Result<$result> $body)*
        }

        /// Gives `None`, and leaves the arguments, if no command here has this name.
        pub(super) async fn call(
            session: &$target,
            name: &str,
            arguments: &mut serde_json::Value,
        ) -> Result<Option<serde_json::Value>> {
            let invalid = |error| tiller_surface::Error::Invalid(format!("The command {name} is malformed: {error}"));
            match name {
                $(stringify!($name) => {
                    #[derive(serde::Deserialize)]
                    struct Arguments {
                        $($argument: $type,)*
                    }
                    let Arguments { $($argument,)* } = serde_json::from_value(arguments.take()).map_err(invalid)?;
                    serde_json::to_value(session.$name($($argument),*).await?).map(Some).map_err(invalid)
                })*
                _ => Ok(None),
            }
        }

        pub(super) fn describe(module: &mut crate::typescript::Module) {
            $(
                let arguments = [$((stringify!($argument), module.name::<$type>()),)*];
                module.command::<$result>(stringify!($name), concat!($($doc,)*), &arguments);
            )*
        }
    };
}

/// Gathers the modules that declare commands.
macro_rules! command_modules {
    ($($module:ident),*) => {
        impl Session {
            /// Runs the command with this name. `arguments` is an object with a field for each.
            pub async fn call(&self, name: &str, mut arguments: serde_json::Value) -> Result<serde_json::Value> {
                $(if let Some(result) = $module::call(self, name, &mut arguments).await? {
                    return Ok(result);
                })*
                Err(Error::Invalid(format!("There is no command named {name}.")))
            }

            pub(crate) fn describe(module: &mut crate::typescript::Module) {
                $($module::describe(module);)*
            }
        }
    };
}
