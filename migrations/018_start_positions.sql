-- A game can start from a position. Its first start_ply moves were given, not played.
ALTER TABLE games ADD start_ply smallint NOT NULL DEFAULT 0;
