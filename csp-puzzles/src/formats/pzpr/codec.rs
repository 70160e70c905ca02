//! The pieces that puzz.link's links are made of. Each both reads and writes.

use std::ops::RangeInclusive;

use crate::error::{Result, quoted, unreadable};

/// What is left of a link.
pub(super) struct Input<'a>(pub &'a str);

impl Input<'_> {
    pub fn peek(&self) -> Result<char> {
        self.0
            .chars()
            .next()
            .map_or_else(|| unreadable("the link is cut short: it ends before the board does"), Ok)
    }

    pub fn stray<T>(&self) -> Result<T> {
        unreadable(format!("the link is damaged at {}", quoted(self.0)))
    }

    pub fn accept(&mut self, symbol: char) -> bool {
        self.0.strip_prefix(symbol).map(|rest| self.0 = rest).is_some()
    }

    /// A number of so many digits.
    pub fn number(&mut self, digits: usize, radix: u32) -> Result<i64> {
        (0..digits).try_fold(0, |number, _| {
            let Some(digit) = self.peek()?.to_digit(radix) else { return self.stray() };
            self.0 = &self.0[1..];
            Ok(number * i64::from(radix) + i64::from(digit))
        })
    }
}

pub(super) fn digits(number: i64, count: u32, radix: u32) -> String {
    let digit = |place| (number / i64::from(radix).pow(place)).rem_euclid(radix.into()) as u32;
    (0..count).rev().filter_map(|place| char::from_digit(digit(place), radix)).collect()
}

/// Items in some places of a row, with letters that each skip a run of the others.
pub(super) struct Sparse(pub RangeInclusive<char>);

impl Sparse {
    /// `item` gives an item, and how many empty places it stands for besides.
    pub fn read<T>(
        &self,
        input: &mut Input,
        count: usize,
        mut item: impl FnMut(&mut Input) -> Result<(T, usize)>,
    ) -> Result<Vec<Option<T>>> {
        let mut items = Vec::with_capacity(count);
        while items.len() < count {
            let next = input.peek()?;
            let (own, empty) = match self.skips().position(|it| it == next) {
                Some(place) => (None, usize::from(input.accept(next)) + place),
                None => item(input).map(|it| (Some(Some(it.0)), it.1))?,
            };
            items.extend(own);
            items.resize_with(count.min(items.len() + empty), || None);
        }
        Ok(items)
    }

    /// `item` is told how many empty places follow, and tells how many of them it stands for.
    pub fn write<T>(
        &self,
        items: &[Option<T>],
        item: impl Fn(&T, usize) -> (String, usize),
    ) -> String {
        let (skips, mut text, mut rest) = (Vec::from_iter(self.skips()), String::new(), items);
        let empty = |items: &[Option<T>]| {
            items.iter().take(skips.len()).take_while(|it| it.is_none()).count()
        };
        while let [first, others @ ..] = rest {
            let (word, skipped) = match first {
                // Past the end, all is empty.
                Some(own) if empty(others) == others.len() => item(own, usize::MAX),
                Some(own) => item(own, empty(others)),
                None => (skips[empty(rest) - 1].into(), empty(rest) - 1),
            };
            text += &word;
            rest = others.get(skipped..).unwrap_or_default();
        }
        text
    }

    fn skips(&self) -> impl Iterator<Item = char> {
        self.0.clone().filter(|it| matches!(it, '.' | '0'..='9' | 'a'..='z'))
    }
}

/// A small number for each place, several to a character.
pub(super) struct Packed {
    base: i64,
    per_character: u32,
}

pub(super) const BITS: Packed = Packed { base: 2, per_character: 5 };
pub(super) const TRITS: Packed = Packed { base: 3, per_character: 3 };

impl Packed {
    fn units(&self) -> impl Iterator<Item = i64> {
        (0..self.per_character).rev().map(|place| self.base.pow(place))
    }

    pub fn read(&self, input: &mut Input, count: usize) -> Result<Vec<i64>> {
        let mut values = Vec::new();
        while values.len() < count {
            let number = input.number(1, self.base.pow(self.per_character) as u32)?;
            values.extend(self.units().map(|unit| number / unit % self.base));
        }
        values.truncate(count);
        Ok(values)
    }

    pub fn write<T: Copy + Into<i64>>(&self, values: &[T]) -> String {
        let number = |chunk: &[T]| {
            chunk.iter().zip(self.units()).map(|(&value, unit)| value.into() * unit).sum()
        };
        values.chunks(self.per_character as usize).map(|it| digits(number(it), 1, 36)).collect()
    }
}

/// A sign, the hexadecimal digits after it, and the number that they count from.
const HEX_FORMS: [(char, u32, i64); 7] = [
    ('-', 2, 0),
    ('+', 3, 0),
    ('=', 3, 4096),
    ('@', 3, 8192),
    ('%', 3, 8192),
    ('*', 4, 12240),
    ('$', 5, 77776),
];

/// `None` is a question mark.
pub(super) fn read_hex(input: &mut Input) -> Result<Option<i64>> {
    if input.accept('.') {
        return Ok(None);
    }
    let (_, count, start) =
        HEX_FORMS.into_iter().find(|form| input.accept(form.0)).unwrap_or((' ', 1, 0));
    Ok(Some(start + input.number(count as usize, 16)?))
}

pub(super) fn write_hex(number: Option<i64>) -> String {
    let Some(number) = number else { return ".".into() };
    match HEX_FORMS.into_iter().find(|form| number - form.2 < 16_i64.pow(form.1)) {
        Some((sign, count, start)) if number > 15 => {
            format!("{sign}{}", digits(number - start, count, 16))
        }
        _ => digits(number, 1, 16),
    }
}
