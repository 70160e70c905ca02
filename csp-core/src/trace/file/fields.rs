//! The parts of records.

use serde::{Serialize, Serializer};

use crate::Domain;

#[derive(Serialize)]
pub(super) struct Variable<'a> {
    pub name: String,
    pub domain: Ranges<'a>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub names: &'a [(i64, String)],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub helper: bool,
}

#[derive(Serialize)]
pub(super) struct Constraint {
    pub name: String,
    pub text: String,
    pub scope: Vec<usize>,
}

#[derive(Serialize)]
pub(super) struct Grid<'a> {
    pub name: &'a str,
    pub columns: usize,
    pub cells: Vec<Option<usize>>,
}

#[derive(Serialize)]
pub(super) struct Narrowing<'a> {
    pub var: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub removed: Ranges<'a>,
    pub left: Ranges<'a>,
}

#[derive(Serialize)]
pub(super) struct Blame {
    pub cause: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

pub(super) struct Ranges<'a>(pub &'a Domain);

impl Serialize for Ranges<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.ranges().map(|range| range.into_inner()))
    }
}
