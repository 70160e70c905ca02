//! Unpacks lz-string. Its output can grow with the square of its input, and `lz-str` takes no limit.

use crate::error::{Error, Result, quoted, unreadable};

/// It reads both alphabets: base 64, and that for addresses.
pub(super) fn unpack(packed: &str, most: usize) -> Result<String> {
    let sextet = |symbol: char| match symbol {
        'A'..='Z' => Ok(symbol as u8 - b'A'),
        'a'..='z' => Ok(symbol as u8 - b'a' + 26),
        '0'..='9' => Ok(symbol as u8 - b'0' + 52),
        '+' => Ok(62),
        '/' | '-' => Ok(63),
        _ => unreadable(format!(
            "the link is damaged: it has a stray {}",
            quoted(&symbol.to_string())
        )),
    };
    let sextets =
        packed.trim_end_matches(['=', '$']).chars().map(sextet).collect::<Result<Vec<_>>>()?;
    let mut bits = sextets
        .iter()
        .flat_map(|sextet| (0..6).rev().map(move |bit| usize::from(sextet >> bit & 1)));
    let mut take = |count: u32| {
        let number = (0..count).try_fold(0, |number, place| Some(number | bits.next()? << place));
        number.map_or_else(|| unreadable("the link is cut short"), Ok)
    };

    // Each phrase is a stretch of the output. The first three codes are commands.
    let (mut output, mut phrases) = (Vec::<u16>::new(), vec![0..0; 3]);
    let mut last: Option<usize> = None;
    loop {
        let start = output.len();
        // The phrase that the last one and this one's first unit make already has its code.
        let width = if last.is_some() { phrases.len().ilog2() + 1 } else { 2 };
        let code = take(width)?;
        if code == 2 {
            return Ok(String::from_utf16_lossy(&output));
        } else if code < 2 {
            output.push(take(8 << code)? as u16);
            phrases.push(start..start + 1);
        }
        phrases.extend(last.replace(start).map(|last| last..start + 1));
        if code > 2 {
            let Some(phrase) = phrases.get(code) else { return unreadable("the link is damaged") };
            phrase.clone().for_each(|place| output.push(output[place]));
        }
        if output.len() > most {
            return Err(Error::TooLarge(format!(
                "the link unpacks to more than {} MiB",
                most >> 20
            )));
        }
    }
}
