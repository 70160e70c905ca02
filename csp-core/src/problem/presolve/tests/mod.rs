mod solutions;
mod spellings;
