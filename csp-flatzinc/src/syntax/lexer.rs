//! Splits FlatZinc into tokens.

use std::fmt;

use crate::error::{InputError, Result, excerpt};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A name or a keyword.
    Word(&'a str),
    Int(i64),
    Float(f64),
    /// What stands between the quotes of a string.
    Text(&'a str),
    /// One of `( ) [ ] { } , : ; =`.
    Mark(u8),
    DoubleColon,
    DoubleDot,
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "`{}`", excerpt(word)),
            Self::Int(value) => write!(f, "`{value}`"),
            Self::Float(value) => write!(f, "`{value:?}`"),
            Self::Text(_) => f.write_str("a string"),
            Self::Mark(mark) => write!(f, "`{}`", char::from(*mark)),
            Self::DoubleColon => f.write_str("`::`"),
            Self::DoubleDot => f.write_str("`..`"),
            Self::End => f.write_str("the end of the file; is it truncated?"),
        }
    }
}

/// A cursor that always holds the next token.
pub struct Lexer<'a> {
    source: &'a str,
    token: Token<'a>,
    /// Where `token` starts and ends.
    start: usize,
    end: usize,
    /// The line of `token`, or of the last token at the end of the file.
    line: u32,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Result<Self> {
        let mut lexer = Self { source, token: Token::End, start: 0, end: 0, line: 1 };
        lexer.advance()?;
        Ok(lexer)
    }

    pub fn peek(&self) -> Token<'a> {
        self.token
    }

    pub fn line(&self) -> u32 {
        self.line
    }

    /// Where the next token starts.
    pub fn offset(&self) -> usize {
        self.start
    }

    /// The text from `offset` up to the next token.
    pub fn since(&self, offset: usize) -> &'a str {
        &self.source[offset..self.start]
    }

    pub fn error(&self, cause: impl Into<String>) -> InputError {
        InputError::new(self.line, cause)
    }

    #[cold]
    pub fn expected(&self, wanted: impl fmt::Display) -> InputError {
        self.error(format!("expected {wanted}, found {}", self.token))
    }

    /// Skips the next token if it is `token`.
    #[inline]
    pub fn accept(&mut self, token: Token) -> Result<bool> {
        let found = self.token == token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    #[inline]
    pub fn expect(&mut self, token: Token) -> Result<()> {
        if self.accept(token)? { Ok(()) } else { Err(self.expected(token)) }
    }

    pub fn word(&mut self) -> Result<&'a str> {
        let Token::Word(word) = self.token else { return Err(self.expected("a name")) };
        self.advance()?;
        Ok(word)
    }

    pub fn int(&mut self) -> Result<i64> {
        let Token::Int(value) = self.token else { return Err(self.expected("an integer")) };
        self.advance()?;
        Ok(value)
    }

    pub fn advance(&mut self) -> Result<()> {
        let last_line = self.line;
        self.skip_blanks();
        self.start = self.end;
        let Some(first) = self.byte(0) else {
            (self.token, self.line) = (Token::End, last_line);
            return Ok(());
        };
        self.end += 1;
        self.token = match first {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                self.skip_while(|byte| IN_WORD[usize::from(byte)]);
                Token::Word(self.text())
            }
            b'0'..=b'9' | b'-' => self.number()?,
            b':' | b'.' if self.byte(0) == Some(first) => {
                self.end += 1;
                if first == b':' { Token::DoubleColon } else { Token::DoubleDot }
            }
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':' | b';' | b'=' => {
                Token::Mark(first)
            }
            b'"' => self.string()?,
            _ => return Err(self.stray_character()),
        };
        Ok(())
    }

    fn byte(&self, ahead: usize) -> Option<u8> {
        self.source.as_bytes().get(self.end + ahead).copied()
    }

    fn text(&self) -> &'a str {
        &self.source[self.start..self.end]
    }

    fn skip_while(&mut self, belongs: impl Fn(u8) -> bool) {
        let rest = &self.source.as_bytes()[self.end..];
        self.end += rest.iter().position(|&byte| !belongs(byte)).unwrap_or(rest.len());
    }

    fn skip_blanks(&mut self) {
        loop {
            match self.byte(0) {
                Some(b' ' | b'\t') => {}
                Some(b'\n') => self.line += 1,
                Some(b'\r') => self.line += u32::from(self.byte(1) != Some(b'\n')),
                Some(b'%') => {
                    self.skip_while(|byte| byte != b'\n' && byte != b'\r');
                    continue;
                }
                _ => return,
            }
            self.end += 1;
        }
    }

    #[cold]
    fn stray_character(&self) -> InputError {
        let character = self.source[self.start..].chars().next().unwrap_or_default();
        self.error(format!("unexpected character {character:?}"))
    }

    fn string(&mut self) -> Result<Token<'a>> {
        loop {
            self.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match (self.byte(0), self.byte(1)) {
                (Some(b'"'), _) => break,
                (Some(b'\\'), Some(escaped)) if escaped != b'\n' => self.end += 2,
                _ => return Err(self.error("a string has no closing quote")),
            }
        }
        self.end += 1;
        Ok(Token::Text(&self.source[self.start + 1..self.end - 1]))
    }

    fn number(&mut self) -> Result<Token<'a>> {
        let negative = self.source.as_bytes()[self.start] == b'-';
        self.end = self.start + usize::from(negative);
        let radix = match (self.byte(0), self.byte(1)) {
            (Some(b'0'), Some(b'x')) => 16,
            (Some(b'0'), Some(b'o')) => 8,
            _ => 10,
        };
        self.end += if radix == 10 { 0 } else { 2 };
        let digits = self.end;
        let mut magnitude: i64 = 0;
        while let Some(digit) = self.byte(0).and_then(|byte| char::from(byte).to_digit(radix)) {
            magnitude = magnitude.saturating_mul(radix.into()).saturating_add(digit.into());
            self.end += 1;
        }
        let continues = match self.byte(0) {
            Some(b'.') => self.byte(1).is_some_and(|byte| byte.is_ascii_digit()),
            next => next.is_some_and(|byte| IN_WORD[usize::from(byte)]),
        };
        if continues || self.end == digits {
            return self.float();
        }
        if magnitude > limits::INTEGER {
            let number = excerpt(self.text());
            return Err(self.error(format!("{number} is out of range: integers reach ±2^62")));
        }
        Ok(Token::Int(if negative { -magnitude } else { magnitude }))
    }

    /// Reads the rest of a number that is no integer.
    #[cold]
    fn float(&mut self) -> Result<Token<'a>> {
        loop {
            self.skip_while(|byte| IN_WORD[usize::from(byte)]);
            let in_exponent = self.text().ends_with(['e', 'E']);
            match (self.byte(0), self.byte(1)) {
                (Some(b'.'), Some(b'0'..=b'9')) => self.end += 1,
                (Some(b'+' | b'-'), _) if in_exponent => self.end += 1,
                _ => break,
            }
        }
        let malformed = |_| self.error(format!("`{}` is not a number", excerpt(self.text())));
        self.text().parse().map(Token::Float).map_err(malformed)
    }
}

/// The bytes that continue a name.
static IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};
