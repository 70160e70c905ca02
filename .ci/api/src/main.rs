//! Prints a line for each thing that a library promises, given rustdoc's JSON of it.
//! A later version keeps the promise if it prints all the same lines, and perhaps more.

use std::error::Error;
use std::{env, fs};

use public_api::PublicItem;
use public_api::tokens::Token;
use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};

/// Auto traits that stable Rust cannot name.
const UNSTABLE_TRAITS: [&str; 2] = ["::Freeze for ", "::UnsafeUnpin for "];

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("usage: list-api CRATE.json")?;
    let library: Crate = serde_json::from_slice(&fs::read(&path)?)?;
    let api = public_api::Builder::from_rustdoc_json(&path).omit_blanket_impls(true).build()?;
    for listed in api.items() {
        let (line, item) = (signature(listed), &library.index[&listed.id()]);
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
