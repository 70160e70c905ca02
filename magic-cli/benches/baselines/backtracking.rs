//! Plain backtracking: fill the cells row by row, and test each sum when its last cell is filled.

const GROUPS: [[usize; 4]; 16] = [
    [0, 1, 2, 3],
    [4, 5, 6, 7],
    [8, 9, 10, 11],
    [12, 13, 14, 15],
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [3, 6, 9, 12],
    [0, 1, 4, 5],
    [2, 3, 6, 7],
    [8, 9, 12, 13],
    [10, 11, 14, 15],
    [5, 6, 9, 10],
    [0, 3, 12, 15],
];

struct Search {
    place_of_one: usize,
    ending_at: [Vec<[usize; 4]>; 16],
    cells: [u32; 16],
    squares: Vec<String>,
}

impl Search {
    /// `unused` has a bit for each of the values from 2 to 16 that is still to be placed.
    fn fill(&mut self, cell: usize, unused: u32) {
        if cell == 16 {
            let rows = self
                .cells
                .chunks(4)
                .map(|row| format!("{} {} {} {}\n", row[0], row[1], row[2], row[3]));
            return self.squares.push(rows.collect());
        }
        let mut choices = if cell == self.place_of_one { 1 << 1 } else { unused };
        while choices != 0 {
            let value = choices.trailing_zeros();
            choices &= choices - 1;
            self.cells[cell] = value;
            if self.ending_at[cell]
                .iter()
                .all(|group| group.iter().map(|&cell| self.cells[cell]).sum::<u32>() == 34)
            {
                self.fill(cell + 1, unused & !(1 << value));
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let input = std::fs::read_to_string("magic.in")?;
    let (row, column) = input.trim().split_once(' ').ok_or("expected two numbers")?;
    let mut search = Search {
        place_of_one: 4 * row.parse::<usize>()? + column.parse::<usize>()? - 5,
        ending_at: std::array::from_fn(|cell| {
            GROUPS.into_iter().filter(|group| group[3] == cell).collect()
        }),
        cells: [0; 16],
        squares: Vec::new(),
    };
    search.fill(0, (2..=16).map(|value| 1 << value).sum());
    Ok(std::fs::write("magic.out", search.squares.join("\n"))?)
}
