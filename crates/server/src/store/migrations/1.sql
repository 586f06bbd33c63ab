CREATE TABLE games (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    scenario TEXT,
    setup TEXT NOT NULL
) STRICT;
-- Apart from `games`, because SQLite rewrites a whole row and the setup is large.
CREATE TABLE states (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    format INTEGER NOT NULL,
    program TEXT NOT NULL,
    version INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    awaits_computer INTEGER NOT NULL,
    progress TEXT NOT NULL,
    state TEXT NOT NULL
) STRICT;
CREATE TABLE records (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    nth INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (game, nth)
) STRICT;
CREATE TABLE tokens (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    hash BLOB NOT NULL,
    seat INTEGER NOT NULL,
    PRIMARY KEY (game, hash)
) STRICT;
