//! The genres, a file each. pzprjs, the program behind puzz.link, decides their corner cases.

mod digits {
    pub mod kakuro;
    mod laying;
    pub mod ripple;
    mod sandwich;
    pub mod skyscrapers;
    pub mod sudoku;
    mod variants;
}
mod lines {
    pub mod country;
    pub mod firefly;
    pub mod hashi;
    pub mod masyu;
    pub mod numberlink;
    pub mod slitherlink;
    pub mod yajilin;
}
mod objects {
    pub mod akari;
    pub mod shakashaka;
    pub mod star_battle;
}
mod regions {
    mod congruent;
    pub mod double_choco;
    pub mod fillomino;
    pub mod sashigane;
    pub mod shikaku;
}
mod shading {
    pub mod cave;
    pub mod heyawake;
    pub mod hitori;
    pub mod kurodoko;
    pub mod lits;
    pub mod nonogram;
    pub mod norinori;
    pub mod nurikabe;
    pub mod nurimaze;
    pub mod nurimisaki;
    pub mod tapa;
    pub mod yin_yang;
}

/// What nearly every genre needs.
mod prelude {
    pub(super) use csp_core::{
        BoolVar, Condition, Expr, IntVar, ValueChoice, all_different, any_of, clause, graph, sum,
    };

    pub(super) use crate::board::{Board, Clue, Direction};
    pub(super) use crate::genre::{CellAnswer, EdgeAnswer, Genre, Layer, Look, Section};
    pub(super) use crate::rules::{Rules, at, opposites};
    pub(super) use crate::sketch::{Recipe, Shape, Sketch, Spare};
}

pub(crate) use self::digits::sudoku::GENRE as SUDOKU;
use crate::error::{Error, Result, quoted};
use crate::genre::Genre;

impl Genre {
    /// The one of [`GENRES`] that has this name.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn named(name: &str) -> Result<&'static Self> {
        let genre = GENRES.iter().find(|it| it.is_called(name)).copied();
        genre.ok_or_else(|| Error::Unsettable(format!("we know no genre called {}", quoted(name))))
    }
}

/// Every genre that comes with this crate.
pub static GENRES: &[&Genre] = &[
    &lines::slitherlink::GENRE,
    &lines::masyu::GENRE,
    &lines::yajilin::GENRE,
    &lines::country::GENRE,
    &lines::firefly::GENRE,
    &lines::hashi::GENRE,
    &lines::numberlink::GENRE,
    &shading::nurikabe::GENRE,
    &shading::heyawake::GENRE,
    &shading::hitori::GENRE,
    &shading::kurodoko::GENRE,
    &shading::lits::GENRE,
    &shading::norinori::GENRE,
    &shading::tapa::GENRE,
    &shading::cave::GENRE,
    &shading::yin_yang::GENRE,
    &shading::nurimisaki::GENRE,
    &shading::nurimaze::GENRE,
    &shading::nonogram::GENRE,
    &regions::shikaku::GENRE,
    &regions::fillomino::GENRE,
    &regions::double_choco::GENRE,
    &regions::sashigane::GENRE,
    &objects::akari::GENRE,
    &objects::shakashaka::GENRE,
    &objects::star_battle::GENRE,
    &SUDOKU,
    &digits::kakuro::GENRE,
    &digits::ripple::GENRE,
    &digits::skyscrapers::GENRE,
];
