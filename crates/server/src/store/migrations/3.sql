CREATE TABLE links (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    hash BLOB NOT NULL,
    -- As JSON: a seat's number, "watcher" or "umpire".
    holder TEXT NOT NULL,
    PRIMARY KEY (game, hash)
) STRICT;
-- Any token of an umpired game was its umpire's, and a computer seat's was a watcher's.
INSERT INTO links
SELECT game, hash, CASE
    WHEN NOT json_valid(setup) THEN CAST(seat AS TEXT)
    WHEN setup ->> '$.umpired' THEN '"umpire"'
    WHEN setup ->> ('$.seats[' || abs(seat) || '].general') IS NOT NULL THEN '"watcher"'
    ELSE CAST(seat AS TEXT)
END
FROM tokens JOIN games ON id = game;
DROP TABLE tokens;

UPDATE states SET progress = json_set(progress, '$.shared', json('true'))
WHERE json_valid(progress) AND game IN (
    SELECT id FROM games WHERE CASE WHEN json_valid(setup) THEN
        NOT setup ->> '$.hot_seat'
        AND (SELECT count(*) FROM json_tree(setup, '$.seats') WHERE key = 'general' AND type = 'null') > 1
    END
);

CREATE TABLE names (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT;
CREATE TABLE messages (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    nth INTEGER NOT NULL,
    -- The only side that may read it.
    side INTEGER,
    message TEXT NOT NULL,
    PRIMARY KEY (game, nth)
) STRICT;
