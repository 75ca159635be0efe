//! Macros that declare wire types and tie them to their methods.

/// A type that Tiller reads.
macro_rules! incoming {
    ($item:item) => {
        #[derive(Debug, Clone, PartialEq, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        $item
    };
}

/// A type that Tiller writes.
macro_rules! outgoing {
    ($item:item) => {
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        $item
    };
}

/// A type that Tiller both reads and writes.
macro_rules! two_way {
    ($item:item) => {
        #[derive(Debug, Clone, PartialEq, serde::Deserialize, serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        $item
    };
}

/// Ties each request's parameters to its method and its response.
macro_rules! requests {
    ($($method:literal: $params:ty => $response:ty,)*) => {
        $(impl Request for $params {
            const METHOD: &'static str = $method;
            type Response = $response;
        })*

        #[cfg(test)]
        pub(crate) fn request_schemas() -> Vec<(&'static str, schemars::Schema, schemars::Schema)> {
            use crate::schema_check::{read_schema, written_schema};
            vec![$(($method, written_schema::<$params>(), read_schema::<$response>()),)*]
        }
    };
}

/// An enum of the messages that the server sends, one variant per method.
macro_rules! server_messages {
    ($(#[$doc:meta])* $name:ident { $($method:literal => $variant:ident($params:ty),)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        pub enum $name {
            $($variant($params),)*
        }

        impl $name {
            /// Decodes a message. `Ok(None)` means that Tiller does not know the method.
            pub fn decode(method: &str, params: &str) -> serde_json::Result<Option<Self>> {
                Ok(Some(match method {
                    $($method => Self::$variant(serde_json::from_str(params)?),)*
                    _ => return Ok(None),
                }))
            }

            #[cfg(test)]
            pub(crate) fn schemas() -> Vec<(&'static str, schemars::Schema)> {
                vec![$(($method, crate::schema_check::read_schema::<$params>()),)*]
            }
        }
    };
}
