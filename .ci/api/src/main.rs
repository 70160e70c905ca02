//! Prints a line for each thing that a library promises, given rustdoc's JSON of it.
//! A later version keeps the promise if it prints all the same lines, and perhaps more.

use std::collections::HashSet;
use std::error::Error;
use std::{env, fs};

use public_api::tokens::Token;
use public_api::{PublicApi, PublicItem};
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, ItemKind, StructKind, VariantKind};

/// Auto traits that stable Rust cannot name.
const UNSTABLE_TRAITS: [&str; 2] = ["::Freeze for ", "::UnsafeUnpin for "];
/// One toolchain documents both versions, so the paths in these crates agree.
const STANDARD_LIBRARY: [&str; 3] = ["alloc", "core", "std"];

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: list-api CRATE.json")?;
    let library: Crate = serde_json::from_slice(&fs::read(&path)?)?;
    let api = public_api::Builder::from_rustdoc_json(&path).omit_blanket_impls(true).build()?;
    let short_names = short_names(&library, &api);
    for listed in api.items() {
        let item = &library.index[&listed.id()];
        let line = (short_names.iter())
            .fold(signature(listed), |line, (path, short)| line.replace(path, short));
        if is_promise(item) && !UNSTABLE_TRAITS.iter().any(|name| line.contains(name)) {
            println!("{line}");
        }
        if let Some(members) = closed_members(item, &library) {
            let mut names: Vec<_> =
                members.iter().filter_map(|id| library.index[id].name.as_deref()).collect();
            names.sort_unstable();
            println!("{line} takes exactly {{{}}}", names.join(", "));
        }
    }
    Ok(())
}

/// The item as Rust declares it, but for the names of lifetimes, which callers cannot see.
fn signature(item: &PublicItem) -> String {
    let words = item.tokens().map(|token| match token {
        Token::Lifetime(name) if name != "'static" => "'_",
        _ => token.text(),
    });
    words.collect()
}

/// A sealed trait or another library's type is printed with the private modules that hold it, and
/// those may change. This pairs each such path with just its crate and name.
fn short_names(library: &Crate, api: &PublicApi) -> Vec<(String, String)> {
    let listed: HashSet<Id> = api.items().map(PublicItem::id).collect();
    let whole = api.to_string();
    let unlisted = library.paths.iter().filter(|(id, item)| {
        !listed.contains(id)
            && matches!(item.kind, ItemKind::Struct | ItemKind::Enum | ItemKind::Trait)
    });
    let pairs = unlisted.filter_map(|(_, item)| match &item.path[..] {
        [root, .., name] if !STANDARD_LIBRARY.contains(&root.as_str()) => {
            Some((item.path.join("::"), format!("{root}::{name}")))
        }
        _ => None,
    });
    pairs.filter(|(path, _)| whole.contains(path)).collect()
}

/// Neither the lack of a trait nor the grouping of methods into blocks is promised.
fn is_promise(item: &Item) -> bool {
    !matches!(&item.inner, ItemEnum::Impl(block) if block.is_negative || block.trait_.is_none())
}

/// The members that users must write out in full, so that adding one breaks their programs.
fn closed_members(item: &Item, library: &Crate) -> Option<Vec<Id>> {
    if item.attrs.contains(&Attribute::NonExhaustive) {
        return None;
    }
    match &item.inner {
        ItemEnum::Enum(it) if !it.has_stripped_variants => Some(it.variants.clone()),
        ItemEnum::Struct(it) => match &it.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => Some(fields.clone()),
            StructKind::Tuple(fields) => fields.iter().copied().collect(),
            _ => None,
        },
        ItemEnum::Variant(it) => match &it.kind {
            VariantKind::Struct { fields, has_stripped_fields: false } => Some(fields.clone()),
            _ => None,
        },
        ItemEnum::Trait(it) => {
            Some(it.items.iter().copied().filter(|id| is_required(&library.index[id])).collect())
        }
        _ => None,
    }
}

fn is_required(member: &Item) -> bool {
    match &member.inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        _ => true,
    }
}
