-- scores.db as format 2 writes it. Every later version must open it; never change it.
PRAGMA auto_vacuum = FULL;
BEGIN;
PRAGMA application_id = 1265594991;
PRAGMA user_version = 2;
CREATE TABLE scores (
  id INTEGER PRIMARY KEY, level TEXT NOT NULL, name TEXT NOT NULL,
  played_at INTEGER NOT NULL, day INTEGER NOT NULL, ending TEXT NOT NULL,
  diameter_m REAL NOT NULL, seconds REAL NOT NULL, picked INTEGER NOT NULL,
  stick_ratio REAL NOT NULL, growth REAL NOT NULL, round_seconds REAL NOT NULL,
  end_x REAL NOT NULL, end_z REAL NOT NULL,
  lost INTEGER AS (ending <> 'won') STORED,
  merit REAL AS (CASE ending WHEN 'won' THEN seconds ELSE -diameter_m END) STORED, rules TEXT);
CREATE INDEX by_rank ON scores (lost, merit);
CREATE INDEX by_level_rank ON scores (level, lost, merit);
CREATE INDEX by_level_day_rank ON scores (level, day, lost, merit);
CREATE INDEX by_level ON scores (level);
CREATE INDEX by_day ON scores (day);
CREATE TABLE stalls (
  score INTEGER, number INTEGER, x REAL, z REAL, diameter_m REAL, seconds REAL,
  PRIMARY KEY (score, number)) WITHOUT ROWID;
CREATE TABLE files (
  score INTEGER NOT NULL, kind TEXT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (score, kind));
CREATE TABLE ledger (last_id INTEGER NOT NULL);
CREATE VIEW levels AS WITH RECURSIVE hops (level) AS (
  SELECT min(level) FROM scores UNION
  SELECT (SELECT min(level) FROM scores WHERE scores.level > hops.level) FROM hops
  WHERE level IS NOT NULL)
  SELECT level FROM hops WHERE level IS NOT NULL;
CREATE INDEX by_board_rank ON scores (level, rules, lost, merit);
CREATE INDEX by_board_day_rank ON scores (level, rules, day, lost, merit);
CREATE INDEX by_board ON scores (level, rules);
CREATE VIEW boards AS WITH RECURSIVE hops (level, rules) AS (
  SELECT level, '' FROM levels UNION
  SELECT level, (SELECT min(rules) FROM scores
    WHERE scores.level = hops.level AND scores.rules > hops.rules) FROM hops
  WHERE rules IS NOT NULL)
  SELECT level, rules FROM hops WHERE rules <> '';
INSERT INTO ledger VALUES (3);
INSERT INTO scores VALUES
  (1, 'room-3min', 'Sunny Otter', 1798190000, 20261225, 'time up', 0.9, 180, 212, 0.1, 1, 180, 1.5, -2, '180 s, stick ratio 0.1, growth 1'),
  (2, 'room-3min', 'ころころパンダ', 1798190300, 20261225, 'won', 0.8, 151.5, 260, 0.1, 1, 180, 0, 3, '180 s, stick ratio 0.1, growth 1');
INSERT INTO stalls VALUES (1, 0, 1.25, -2, 0.4, 42);
INSERT INTO files VALUES (1, 'replay', x'00010203'), (1, 'photo', x'89504e47');
COMMIT;
