//! Reduces the grammars' many scopes to the few classes that a theme colours.

use std::sync::LazyLock;

use serde::Serialize;
use syntect::parsing::Scope;
use ts_rs::TS;

/// What a token is, as far as its colour goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum TokenClass {
    Keyword,
    String,
    Comment,
    /// Also other literal constants, such as `true`.
    Number,
    Function,
    Type,
    /// A key, a field or an attribute.
    Property,
    /// An element's name in markup.
    Tag,
    /// An added line of a diff.
    Inserted,
    /// A removed line of a diff.
    Deleted,
}

/// Scope prefixes and their classes. The first match wins, so exceptions come before their rule.
const PREFIXES: &[(&str, Option<TokenClass>)] = {
    use TokenClass::*;
    &[
        ("comment", Some(Comment)),
        ("string.unquoted.argument", None),
        ("string", Some(String)),
        // Code within a string is not part of the string.
        ("meta.interpolation", None),
        ("meta.template.expression", None),
        ("constant.numeric", Some(Number)),
        ("constant.language", Some(Number)),
        ("keyword.operator.expression", Some(Keyword)),
        ("keyword.operator.logical.python", Some(Keyword)),
        ("keyword.operator.new", Some(Keyword)),
        ("keyword.operator.word", Some(Keyword)),
        ("keyword.operator", None),
        ("keyword.other.unit", Some(Number)),
        ("keyword", Some(Keyword)),
        ("storage", Some(Keyword)),
        ("variable.language", Some(Keyword)),
        ("entity.name.function", Some(Function)),
        ("support.function", Some(Function)),
        ("support.macro", Some(Function)),
        ("variable.function", Some(Function)),
        ("entity.name.tag.toml", Some(Property)),
        ("entity.name.tag.yaml", Some(Property)),
        ("entity.other.attribute-name", Some(Property)),
        ("meta.object-literal.key", Some(Property)),
        ("support.type.property-name", Some(Property)),
        ("variable.other.member", Some(Property)),
        ("variable.other.property", Some(Property)),
        ("entity.name.tag", Some(Tag)),
        ("entity.name.section", Some(Keyword)),
        ("entity.name", Some(Type)),
        ("entity.other.inherited-class", Some(Type)),
        ("support.class", Some(Type)),
        ("support.type", Some(Type)),
        ("markup.inserted", Some(Inserted)),
        ("markup.deleted", Some(Deleted)),
    ]
};

static RULES: LazyLock<Vec<(Scope, Option<TokenClass>)>> =
    LazyLock::new(|| PREFIXES.iter().map(|&(prefix, class)| (scope(prefix), class)).collect());

static KEY: LazyLock<Scope> = LazyLock::new(|| scope("meta.mapping.key"));

impl TokenClass {
    /// The class of the innermost scope that a rule covers.
    pub(super) fn of(scopes: &[Scope]) -> Option<TokenClass> {
        let (_, class) = scopes
            .iter()
            .rev()
            .find_map(|&scope| RULES.iter().find(|(prefix, _)| prefix.is_prefix_of(scope)))?;
        // A quoted key is a string first of all, and only a scope further out says that it is a key.
        let is_key =
            *class == Some(TokenClass::String) && scopes.iter().any(|&scope| KEY.is_prefix_of(scope));
        if is_key { Some(TokenClass::Property) } else { *class }
    }
}

fn scope(name: &'static str) -> Scope {
    Scope::new(name).expect("the scope names in this file are valid")
}
