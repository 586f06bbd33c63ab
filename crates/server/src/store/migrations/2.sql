CREATE TABLE house_rules (
    ruleset TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (ruleset, name)
) STRICT;
