/// Makes each method of an `impl` a command: callable by name with JSON, and typed in TypeScript.
macro_rules! commands {
    (impl $target:ident {$(
        $(#[doc = $doc:literal])*
        async fn $name:ident(&$this:ident $(, $argument:ident: $type:ty)* $(,)?) -> Result<$result:ty> $body:block
    )*}) => {
        impl $target {
            $($(#[doc = $doc])* async fn $name(&$this $(, $argument: $type)*) -> Result<$result> $body)*

            /// Runs the command with this name. `arguments` is an object with a field for each.
            pub async fn call(&self, name: &str, arguments: serde_json::Value) -> Result<serde_json::Value> {
                let invalid = |error| Error::Invalid(format!("The command {name} is malformed: {error}"));
                match name {
                    $(stringify!($name) => {
                        #[derive(serde::Deserialize)]
                        struct Arguments {
                            $($argument: $type,)*
                        }
                        let Arguments { $($argument,)* } = serde_json::from_value(arguments).map_err(invalid)?;
                        serde_json::to_value(self.$name($($argument),*).await?).map_err(invalid)
                    })*
                    _ => Err(Error::Invalid(format!("There is no command named {name}."))),
                }
            }

            pub(crate) fn describe(module: &mut crate::typescript::Module) {
                $(
                    let arguments = [$((stringify!($argument), module.name::<$type>()),)*];
                    module.command::<$result>(stringify!($name), concat!($($doc,)*), &arguments);
                )*
            }
        }
    };
}
