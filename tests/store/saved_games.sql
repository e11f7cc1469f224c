BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE campaigns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	gm_role_id BIGINT, 
	house_rules JSON NOT NULL, 
	removed_at DATETIME
);
INSERT INTO "campaigns" VALUES(1,1,NULL,'{"tier": 2, "answering": "both", "spent_points": "to_gm", "defending": "ask", "show_odds": true, "autopilot_spends": false}',NULL);
CREATE TABLE channels (
	id BIGINT NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	CONSTRAINT pk_channels PRIMARY KEY (id), 
	CONSTRAINT fk_channels_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "channels" VALUES(2,1);
CREATE TABLE characters (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	owner_id BIGINT, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	CONSTRAINT fk_characters_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	CONSTRAINT uq_characters_campaign_id_name_key UNIQUE (campaign_id, name_key)
);
INSERT INTO "characters" VALUES(1,1,1000000000000000001,'Vex','vex');
CREATE TABLE checkpoints (
	scene_id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	data JSON NOT NULL, 
	CONSTRAINT pk_checkpoints PRIMARY KEY (scene_id, step), 
	CONSTRAINT fk_checkpoints_scene_id FOREIGN KEY(scene_id) REFERENCES scenes (id) ON DELETE CASCADE
);
CREATE TABLE journal (
	scene_id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	events JSON NOT NULL, 
	created_at DATETIME DEFAULT (CURRENT_TIMESTAMP) NOT NULL, 
	CONSTRAINT pk_journal PRIMARY KEY (scene_id, step), 
	CONSTRAINT fk_journal_scene_id FOREIGN KEY(scene_id) REFERENCES scenes (id) ON DELETE CASCADE
);
INSERT INTO "journal" VALUES(1,2,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(1,3,'[["Began", {}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(1,4,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(1,5,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(1,6,'[["ClaimsShown", {"rollers": [{"seat": 1, "name": "Vex", "skill": "Piloting", "base": 8, "modifiers": []}, {"seat": 2, "name": "Hunter", "skill": "Piloting", "base": 6, "modifiers": []}], "claims": [7, 2]}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(1,7,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(1,8,'[["Verdict", {"rollers": [{"seat": 1, "name": "Vex", "skill": "Piloting", "base": 8, "modifiers": []}, {"seat": 2, "name": "Hunter", "skill": "Piloting", "base": 6, "modifiers": []}], "claims": [7, 2], "winner": 0, "caller": 0, "dice": [[5, 4, 4, 4, 4, 3, 3, 1], [5, 5, 4, 3, 2, 2]]}], ["RoundScored", {"round": 1, "winner": "Vex", "won": 2, "forfeited": 0, "score": [2, 0]}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(1,9,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(1,10,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(1,11,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,2,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,3,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,4,'[["Began", {}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,5,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,6,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,7,'[["ClaimsShown", {"rollers": [{"seat": 1, "name": "Vex", "skill": "Organisation", "base": 6, "modifiers": []}, {"seat": 2, "name": "Commander", "skill": "Organisation", "base": 6, "modifiers": []}], "claims": [6, 2]}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,8,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,9,'[["Verdict", {"rollers": [{"seat": 1, "name": "Vex", "skill": "Organisation", "base": 6, "modifiers": []}, {"seat": 2, "name": "Commander", "skill": "Organisation", "base": 6, "modifiers": []}], "claims": [6, 2], "winner": 1, "caller": 1, "dice": [[5, 4, 4, 4, 3, 1], [5, 4, 4, 3, 3, 2]]}], ["OrderSet", {"first": 1, "for_good": true}], ["NothingToAttack", {"side": 1}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,10,'[["AttackShown", {"assault": {"side": 0, "seat": 1, "name": "Vex", "plan": {"target": 3, "skill": "Piloting", "origin": null}, "holders": [1, 1, 1, 1], "chain": 0, "past_killboxes": false}}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,11,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(2,12,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,2,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,3,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,4,'[["Began", {}], ["RoundBegan", {"number": 1}], ["EdgeRolled", {"ties": [], "rolls": [["Vex", {"pool": {"traits": [{"source": "Dexterity", "dice": 3}, {"source": "Athletics", "dice": 2}], "modifiers": [{"source": "Leg Wrack", "dice": -2}], "again": 10, "rote": false}, "dice": [{"faces": [7], "discarded": null}, {"faces": [7], "discarded": null}, {"faces": [1], "discarded": null}]}], ["Guard", {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [], "again": 10, "rote": false}, "dice": [{"faces": [9], "discarded": null}, {"faces": [5], "discarded": null}]}], ["Guard 2", {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [], "again": 10, "rote": false}, "dice": [{"faces": [8], "discarded": null}, {"faces": [7], "discarded": null}]}], ["Guard 3", {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [], "again": 10, "rote": false}, "dice": [{"faces": [8], "discarded": null}, {"faces": [5], "discarded": null}]}]], "holder": "Guard", "rounds": 1}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,5,'[["TermsSet", {"by": "Guard", "terms": {"attribute": "Presence", "skill": "Animal Ken", "price": {"cost": "tilt", "tilt": {"name": "Leg Wrack", "dice": 1}, "description": "1"}}}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,6,'[["Checked", {"name": "Guard", "roll": {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [{"source": "Willpower", "dice": 3}], "again": 10, "rote": false}, "dice": [{"faces": [9], "discarded": null}, {"faces": [7], "discarded": null}, {"faces": [7], "discarded": null}, {"faces": [5], "discarded": null}, {"faces": [1], "discarded": null}]}, "total": 1, "target": 6, "instead": null}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,7,'[["Checked", {"name": "Vex", "roll": {"pool": {"traits": [{"source": "Presence", "dice": 2}, {"source": "Animal Ken", "dice": 0}], "modifiers": [{"source": "untrained", "dice": -1}, {"source": "Leg Wrack", "dice": -2}, {"source": "Willpower", "dice": 3}], "again": 10, "rote": false}, "dice": [{"faces": [8], "discarded": null}, {"faces": [7], "discarded": null}]}, "total": 1, "target": 4, "instead": null}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,8,'[["Checked", {"name": "Guard 2", "roll": {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [], "again": 10, "rote": false}, "dice": [{"faces": [8], "discarded": null}, {"faces": [5], "discarded": null}]}, "total": 1, "target": 6, "instead": null}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,9,'[["Checked", {"name": "Guard 3", "roll": {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [{"source": "Willpower", "dice": 3}], "again": 10, "rote": false}, "dice": [{"faces": [10, 4], "discarded": null}, {"faces": [9], "discarded": null}, {"faces": [6], "discarded": null}, {"faces": [5], "discarded": null}, {"faces": [3], "discarded": null}]}, "total": 2, "target": 6, "instead": null}], ["RoundBegan", {"number": 2}], ["EdgeRolled", {"ties": [], "rolls": [["Vex", {"pool": {"traits": [{"source": "Dexterity", "dice": 3}, {"source": "Athletics", "dice": 2}], "modifiers": [{"source": "Leg Wrack", "dice": -2}], "again": 10, "rote": false}, "dice": [{"faces": [10, 5], "discarded": null}, {"faces": [3], "discarded": null}, {"faces": [2], "discarded": null}]}], ["Guard", {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [], "again": 10, "rote": false}, "dice": [{"faces": [10, 3], "discarded": null}, {"faces": [9], "discarded": null}]}], ["Guard 2", {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [], "again": 10, "rote": false}, "dice": [{"faces": [5], "discarded": null}, {"faces": [2], "discarded": null}]}], ["Guard 3", {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [], "again": 10, "rote": false}, "dice": [{"faces": [6], "discarded": null}, {"faces": [2], "discarded": null}]}]], "holder": "Guard", "rounds": 1}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,10,'[["TermsSet", {"by": "Guard", "terms": {"attribute": "Presence", "skill": "Animal Ken", "price": {"cost": "tilt", "tilt": {"name": "Leg Wrack", "dice": 1}, "description": "1"}}}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,11,'[["Checked", {"name": "Guard", "roll": {"pool": {"traits": [{"source": "Flat pool", "dice": 2}], "modifiers": [], "again": 10, "rote": false}, "dice": [{"faces": [9], "discarded": null}, {"faces": [8], "discarded": null}]}, "total": 3, "target": 6, "instead": null}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(3,12,'[["Checked", {"name": "Vex", "roll": {"pool": {"traits": [{"source": "Presence", "dice": 2}, {"source": "Animal Ken", "dice": 0}], "modifiers": [{"source": "untrained", "dice": -1}, {"source": "Leg Wrack", "dice": -2}, {"source": "Willpower", "dice": 3}], "again": 10, "rote": false}, "dice": [{"faces": [6], "discarded": null}, {"faces": [2], "discarded": null}]}, "total": 1, "target": 4, "instead": null}], ["Paid", {"name": "Vex", "price": {"cost": "tilt", "tilt": {"name": "Leg Wrack", "dice": 1}, "description": "1"}, "total": 1, "lost": 0, "picked_by": null}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,2,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,3,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,4,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,5,'[]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,6,'[["Began", {}], ["InitiativeDrawn", {"draws": [["Vex", {"rank": 4, "suit": "\u2660"}], ["Guard", {"rank": 8, "suit": "\u2666"}], ["Guard 2", {"rank": 2, "suit": "\u2666"}]]}], ["RoundBegan", {"number": 1}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,7,'[["TurnEnded", {"name": "Vex", "discarded": [{"rank": 5, "suit": "\u2663"}, {"rank": 2, "suit": "\u2665"}], "down": false}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,8,'[["TurnEnded", {"name": "Guard", "discarded": [{"rank": 6, "suit": "\u2665"}, {"rank": 6, "suit": "\u2666"}], "down": false}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,9,'[["TurnEnded", {"name": "Guard 2", "discarded": [{"rank": 8, "suit": "\u2660"}, {"rank": 6, "suit": "\u2663"}], "down": false}], ["RoundBegan", {"number": 2}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,10,'[["TurnEnded", {"name": "Vex", "discarded": [{"rank": 4, "suit": "\u2666"}, {"rank": 14, "suit": null}], "down": false}], ["Shuffled", {"name": "Vex"}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,11,'[["TurnEnded", {"name": "Guard", "discarded": [{"rank": 2, "suit": "\u2666"}, {"rank": 5, "suit": "\u2663"}], "down": false}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,12,'[["TurnEnded", {"name": "Guard 2", "discarded": [{"rank": 4, "suit": "\u2660"}, {"rank": 8, "suit": "\u2665"}], "down": false}], ["RoundBegan", {"number": 3}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,13,'[["TurnEnded", {"name": "Vex", "discarded": [{"rank": 6, "suit": "\u2666"}, {"rank": 7, "suit": "\u2665"}], "down": false}]]','2026-01-01 00:00:00.000000');
INSERT INTO "journal" VALUES(4,14,'[["TurnEnded", {"name": "Guard", "discarded": [{"rank": 8, "suit": "\u2660"}, {"rank": 4, "suit": "\u2665"}], "down": false}]]','2026-01-01 00:00:00.000000');
CREATE TABLE ledger (
	id INTEGER NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	purse BIGINT NOT NULL, 
	amount INTEGER NOT NULL, 
	balance INTEGER NOT NULL, 
	reason TEXT NOT NULL, 
	scene_id INTEGER, 
	step INTEGER, 
	created_at DATETIME DEFAULT (CURRENT_TIMESTAMP) NOT NULL, 
	CONSTRAINT pk_ledger PRIMARY KEY (id), 
	CONSTRAINT fk_ledger_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "ledger" VALUES(1,1,0,2,2,'Starting points',NULL,NULL,'2026-01-01 00:00:00.000000');
INSERT INTO "ledger" VALUES(2,1,1000000000000000001,2,2,'Starting points',NULL,NULL,'2026-01-01 00:00:00.000000');
CREATE TABLE maps (
	campaign_id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	data JSON NOT NULL, 
	CONSTRAINT pk_maps PRIMARY KEY (campaign_id, kind, name_key), 
	CONSTRAINT fk_maps_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "maps" VALUES(1,'battle','pass','{"name": "Pass", "segments": [{"name": "Gate", "terrain": null, "key": false, "holder": 0, "skill": null, "behind": []}, {"name": "Yard", "terrain": "Killbox", "key": false, "holder": null, "skill": null, "behind": []}, {"name": "Keep", "terrain": null, "key": true, "holder": 1, "skill": null, "behind": []}], "enemy": "Enemy", "foothold": false}');
INSERT INTO "maps" VALUES(1,'encounter','house','{"name": "House", "layout": {"names": ["Porch", "Hall", "Attic"], "links": [{"one": 0, "other": 1, "length": 1}, {"one": 1, "other": 2, "length": 2}]}}');
CREATE TABLE members (
	campaign_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	is_gm BOOLEAN NOT NULL, 
	has_used_bot BOOLEAN NOT NULL, 
	character_id INTEGER, 
	CONSTRAINT pk_members PRIMARY KEY (campaign_id, user_id), 
	CONSTRAINT fk_members_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	CONSTRAINT fk_members_character_id FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE SET NULL
);
INSERT INTO "members" VALUES(1,1000000000000000000,'Morgan',1,1,NULL);
INSERT INTO "members" VALUES(1,1000000000000000001,'Kess',0,1,1);
CREATE TABLE notes (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_notes PRIMARY KEY ("key")
);
CREATE TABLE purses (
	campaign_id INTEGER NOT NULL, 
	purse BIGINT NOT NULL, 
	points INTEGER NOT NULL, 
	CONSTRAINT pk_purses PRIMARY KEY (campaign_id, purse), 
	CONSTRAINT ck_purses_never_negative CHECK (points >= 0), 
	CONSTRAINT fk_purses_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "purses" VALUES(1,0,2);
INSERT INTO "purses" VALUES(1,1000000000000000001,2);
CREATE TABLE rolls (
	scene_id INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	faces JSON NOT NULL, 
	CONSTRAINT pk_rolls PRIMARY KEY (scene_id, step, user_id), 
	CONSTRAINT fk_rolls_scene_id FOREIGN KEY(scene_id) REFERENCES scenes (id) ON DELETE CASCADE
);
CREATE TABLE scenes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	channel_id BIGINT NOT NULL, 
	live_channel_id BIGINT, 
	kind TEXT NOT NULL, 
	gm_user_id BIGINT NOT NULL, 
	next_seat INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	snapshot JSON NOT NULL, 
	practice_points JSON, 
	delivered_step INTEGER NOT NULL, 
	news_after INTEGER NOT NULL, 
	delivery JSON NOT NULL, 
	leased_until DOUBLE, 
	reminder_hours INTEGER, 
	reminded_step INTEGER NOT NULL, 
	created_at DATETIME DEFAULT (CURRENT_TIMESTAMP) NOT NULL, 
	CONSTRAINT fk_scenes_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE, 
	CONSTRAINT uq_scenes_live_channel_id UNIQUE (live_channel_id)
);
INSERT INTO "scenes" VALUES(1,1,100,100,'pursuit',1000000000000000000,3,24,'{"format": 1, "state": {"tier": 2, "answering": "both", "phase": "exchange", "asked": 10, "teams": [[1], [2]], "pool_changes": [], "period": 2, "period_began": 8, "exchange": {"rollers": [{"seat": 1, "name": "Vex", "skill": "Endurance", "base": 6, "modifiers": []}, {"seat": 2, "name": "Hunter", "skill": "Endurance", "base": 6, "modifiers": []}], "say_on_tie": 1, "answering": "both", "claims": null, "done": [0]}, "proposal": null, "hazard_played": false, "recap": {"exchanges": 1, "calls": [1, 0], "right_calls": [1, 0], "boldest_bluff": {"rollers": [{"seat": 1, "name": "Vex", "skill": "Piloting", "base": 8, "modifiers": []}, {"seat": 2, "name": "Hunter", "skill": "Piloting", "base": 6, "modifiers": []}], "claims": [7, 2], "winner": 0, "caller": 0, "dice": [[5, 4, 4, 4, 4, 3, 3, 1], [5, 5, 4, 3, 2, 2]]}, "turning_point": {"period": 1, "side": 0, "segment": null, "cause": {"rollers": [{"seat": 1, "name": "Vex", "skill": "Piloting", "base": 8, "modifiers": []}, {"seat": 2, "name": "Hunter", "skill": "Piloting", "base": 6, "modifiers": []}], "claims": [7, 2], "winner": 0, "caller": 0, "dice": [[5, 4, 4, 4, 4, 3, 3, 1], [5, 5, 4, 3, 2, 2]]}}}, "score": [2, 0], "owed": [0, 0], "skill": "Piloting", "against": null, "picked": "Endurance", "ending": null}, "secrets": {"1": ["Hand", {"dice": [5, 5, 3, 3, 2, 1], "claim": 1, "calls": false}], "2": ["Hand", {"dice": [6, 6, 5, 3, 2, 1], "claim": null, "calls": false}]}}',NULL,0,0,'{}',NULL,NULL,0,'2026-01-01 00:00:00.000000');
INSERT INTO "scenes" VALUES(2,1,101,101,'battle',1000000000000000000,3,25,'{"format": 1, "state": {"tier": 2, "answering": "both", "phase": "exchange", "asked": 11, "teams": [[1], [2]], "pool_changes": [], "period": 1, "period_began": 4, "exchange": {"rollers": [{"seat": 1, "name": "Vex", "skill": "Piloting", "base": 8, "modifiers": []}, {"seat": 2, "name": "Commander", "skill": "Gunnery", "base": 6, "modifiers": []}], "say_on_tie": 1, "answering": "both", "claims": null, "done": [1]}, "proposal": null, "hazard_played": false, "recap": {"exchanges": 1, "calls": [0, 1], "right_calls": [0, 1], "boldest_bluff": {"rollers": [{"seat": 1, "name": "Vex", "skill": "Organisation", "base": 6, "modifiers": []}, {"seat": 2, "name": "Commander", "skill": "Organisation", "base": 6, "modifiers": []}], "claims": [6, 2], "winner": 1, "caller": 1, "dice": [[5, 4, 4, 4, 3, 1], [5, 4, 4, 3, 3, 2]]}, "turning_point": null}, "map": {"name": "Raid on the Iron Talon", "segments": [{"name": "Approach Vector", "terrain": null, "key": false, "holder": 1, "skill": "Piloting", "behind": []}, {"name": "Point-Defense Grid", "terrain": null, "key": false, "holder": 1, "skill": "Gunnery", "behind": []}, {"name": "Hangar Bay", "terrain": null, "key": true, "holder": 1, "skill": null, "behind": []}, {"name": "Engine Sector", "terrain": null, "key": false, "holder": 1, "skill": "Engineering", "behind": []}], "enemy": "Pirates", "foothold": true}, "chosen_victories": null, "turn_limit": 5, "defending": "ask", "holders": [1, 1, 1, 1], "streak": [0, 0], "keys_taken": [], "always_first": 1, "result": null, "turn_holders": [1, 1, 1, 1], "changed_hands": [], "taken": [[], []], "order": [0], "simultaneous": false, "spent": [1], "choice": null, "chooser": 1, "sealed": [], "assaults": [{"side": 0, "seat": 1, "name": "Vex", "plan": {"target": 3, "skill": "Piloting", "origin": null}, "holders": [1, 1, 1, 1], "chain": 0, "past_killboxes": true}], "bonuses": []}, "secrets": {"1": ["Hand", {"dice": [5, 5, 5, 3, 3, 2, 2, 1], "claim": null, "calls": false}], "2": ["Hand", {"dice": [6, 6, 5, 3, 2, 1], "claim": 7, "calls": false}]}}',NULL,0,0,'{}',NULL,NULL,0,'2026-01-01 00:00:00.000000');
INSERT INTO "scenes" VALUES(3,1,102,102,'chase',1000000000000000000,5,21,'{"format": 1, "state": {"setting": {"edge_skill": "Athletics", "danger": 0, "dice_lost": null}, "runners": [{"seat": 1, "role": 0, "total": 1, "circumstances": {"ground": 0, "turns_behind": 0, "tireless_opponent": false, "other": 0}, "extra_dice": 0, "other_skills": 0, "may_dramatise": true, "fate": null}, {"seat": 2, "role": 1, "total": 3, "circumstances": {"ground": 0, "turns_behind": 0, "tireless_opponent": false, "other": 0}, "extra_dice": 0, "other_skills": 0, "may_dramatise": false, "fate": null}, {"seat": 3, "role": 1, "total": 1, "circumstances": {"ground": 0, "turns_behind": 0, "tireless_opponent": false, "other": 0}, "extra_dice": 0, "other_skills": 0, "may_dramatise": false, "fate": null}, {"seat": 4, "role": 1, "total": 2, "circumstances": {"ground": 0, "turns_behind": 0, "tireless_opponent": false, "other": 0}, "extra_dice": 0, "other_skills": 0, "may_dramatise": false, "fate": null}], "phase": "check", "turn": 3, "asked": 12, "round": {"number": 2, "terms_step": 10, "acted": [2, 1], "paid": [1], "seized": []}, "edge": {"seat": 2, "rounds_left": 0}, "edge_ended_by": null, "chosen_terms": {"attribute": "Presence", "skill": "Animal Ken", "price": {"cost": "tilt", "tilt": {"name": "Leg Wrack", "dice": 1}, "description": "1"}}, "at_stake": null, "called_off": false}, "secrets": {}}',NULL,0,0,'{}',NULL,NULL,0,'2026-01-01 00:00:00.000000');
INSERT INTO "scenes" VALUES(4,1,103,103,'encounter',1000000000000000000,4,14,'{"format": 1, "state": {"scale": "Combat", "dealing": "round", "travel_hours": 6, "phase": "playing", "goal": null, "progress": {"slots": 3, "needed": 2, "successes": 0, "failures": 0}, "countdown": 2, "target": null, "map": {"name": "Cargo Bay", "layout": {"width": 10, "height": 7, "blocked": [15, 22, 32, 37, 40, 47, 57]}}, "spots": {"1": {"place": 17, "toward": null, "travelled": 0}, "2": {"place": 52, "toward": null, "travelled": 0}, "3": {"place": 45, "toward": null, "travelled": 0}}, "order": [1, 2, 3], "initiative": {"1": {"rank": 4, "suit": "\u2660"}, "2": {"rank": 8, "suit": "\u2666"}, "3": {"rank": 2, "suit": "\u2666"}}, "swaps": [], "swapped_at": 0, "round": 3, "round_began": 12, "done": [1, 2], "reacted": [], "turn": {"seat": 3, "began": 14, "called": 13, "checked_at": 14, "moved_at": 14, "main_used": 0, "movements_used": 0, "strides": [], "weapons": [], "checkers": [], "pushed": false, "last_check": null, "ending": false}, "effects": [], "challenges": [], "unjudged": [], "milestones": [], "milestone_at": 0}, "secrets": {"3": ["Hand", {"cards": [{"rank": 4, "suit": "\u2663"}, {"rank": 14, "suit": null}]}]}}',NULL,0,0,'{}',NULL,NULL,0,'2026-01-01 00:00:00.000000');
CREATE TABLE seats (
	scene_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	npc BOOLEAN NOT NULL, 
	autopilot BOOLEAN NOT NULL, 
	character_id INTEGER, 
	sheet JSON, 
	CONSTRAINT pk_seats PRIMARY KEY (scene_id, seat), 
	CONSTRAINT fk_seats_character_id FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE SET NULL, 
	CONSTRAINT fk_seats_scene_id FOREIGN KEY(scene_id) REFERENCES scenes (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES(1,1,1000000000000000001,'Vex',0,0,1,NULL);
INSERT INTO "seats" VALUES(1,2,1000000000000000000,'Hunter',1,0,NULL,NULL);
INSERT INTO "seats" VALUES(2,1,1000000000000000001,'Vex',0,0,1,NULL);
INSERT INTO "seats" VALUES(2,2,1000000000000000000,'Commander',1,0,NULL,NULL);
INSERT INTO "seats" VALUES(3,1,1000000000000000001,'Vex',0,0,1,NULL);
INSERT INTO "seats" VALUES(3,2,1000000000000000000,'Guard',1,0,NULL,'{"attributes": {}, "skills": {}, "given": {"Pool": 2}, "damage": {"bashing": 0, "lethal": 0, "aggravated": 0}, "willpower_spent": 1, "tilts": [], "conditions": [], "beats": 0, "experiences": 0}');
INSERT INTO "seats" VALUES(3,3,1000000000000000000,'Guard 2',1,0,NULL,'{"attributes": {}, "skills": {}, "given": {"Pool": 2}, "damage": {"bashing": 0, "lethal": 0, "aggravated": 0}, "willpower_spent": 0, "tilts": [], "conditions": [], "beats": 0, "experiences": 0}');
INSERT INTO "seats" VALUES(3,4,1000000000000000000,'Guard 3',1,0,NULL,'{"attributes": {}, "skills": {}, "given": {"Pool": 2}, "damage": {"bashing": 0, "lethal": 0, "aggravated": 0}, "willpower_spent": 1, "tilts": [], "conditions": [], "beats": 0, "experiences": 0}');
INSERT INTO "seats" VALUES(4,1,1000000000000000001,'Vex',0,0,1,NULL);
INSERT INTO "seats" VALUES(4,2,1000000000000000000,'Guard',1,0,NULL,'{"deck": [{"rank": 2, "suit": "\u2660"}, {"rank": 2, "suit": "\u2663"}, {"rank": 2, "suit": "\u2666"}, {"rank": 2, "suit": "\u2665"}, {"rank": 4, "suit": "\u2660"}, {"rank": 4, "suit": "\u2663"}, {"rank": 4, "suit": "\u2666"}, {"rank": 4, "suit": "\u2665"}, {"rank": 5, "suit": "\u2660"}, {"rank": 5, "suit": "\u2663"}, {"rank": 5, "suit": "\u2666"}, {"rank": 5, "suit": "\u2665"}, {"rank": 6, "suit": "\u2660"}, {"rank": 6, "suit": "\u2663"}, {"rank": 6, "suit": "\u2666"}, {"rank": 6, "suit": "\u2665"}, {"rank": 8, "suit": "\u2660"}, {"rank": 8, "suit": "\u2663"}, {"rank": 8, "suit": "\u2666"}, {"rank": 8, "suit": "\u2665"}, {"rank": 0, "suit": null}, {"rank": 14, "suit": null}], "discards": [{"rank": 2, "suit": "\u2666"}, {"rank": 4, "suit": "\u2665"}, {"rank": 5, "suit": "\u2663"}, {"rank": 6, "suit": "\u2666"}, {"rank": 6, "suit": "\u2665"}, {"rank": 8, "suit": "\u2660"}, {"rank": 8, "suit": "\u2666"}], "faces": [], "skills": [{"name": "Athletics", "colour": "red", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Climb", "colour": "red", "bonus": 0, "cost": 1, "weapon": false, "movement": true, "metres": null, "links": null, "general": "Athletics"}, {"name": "Brawling", "colour": "red", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": "Athletics"}, {"name": "Stealth", "colour": "black", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Avoidance", "colour": "black", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Tinkering", "colour": "black", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}], "metres": 6, "reactions": 1, "health": {"now": 3, "full": 3}, "resistances": []}');
INSERT INTO "seats" VALUES(4,3,1000000000000000000,'Guard 2',1,0,NULL,'{"deck": [{"rank": 2, "suit": "\u2660"}, {"rank": 2, "suit": "\u2663"}, {"rank": 2, "suit": "\u2666"}, {"rank": 2, "suit": "\u2665"}, {"rank": 4, "suit": "\u2660"}, {"rank": 4, "suit": "\u2663"}, {"rank": 4, "suit": "\u2666"}, {"rank": 4, "suit": "\u2665"}, {"rank": 5, "suit": "\u2660"}, {"rank": 5, "suit": "\u2663"}, {"rank": 5, "suit": "\u2666"}, {"rank": 5, "suit": "\u2665"}, {"rank": 6, "suit": "\u2660"}, {"rank": 6, "suit": "\u2663"}, {"rank": 6, "suit": "\u2666"}, {"rank": 6, "suit": "\u2665"}, {"rank": 8, "suit": "\u2660"}, {"rank": 8, "suit": "\u2663"}, {"rank": 8, "suit": "\u2666"}, {"rank": 8, "suit": "\u2665"}, {"rank": 0, "suit": null}, {"rank": 14, "suit": null}], "discards": [{"rank": 2, "suit": "\u2666"}, {"rank": 4, "suit": "\u2660"}, {"rank": 6, "suit": "\u2663"}, {"rank": 8, "suit": "\u2660"}, {"rank": 8, "suit": "\u2665"}], "faces": [], "skills": [{"name": "Athletics", "colour": "red", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Climb", "colour": "red", "bonus": 0, "cost": 1, "weapon": false, "movement": true, "metres": null, "links": null, "general": "Athletics"}, {"name": "Brawling", "colour": "red", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": "Athletics"}, {"name": "Stealth", "colour": "black", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Avoidance", "colour": "black", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Tinkering", "colour": "black", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}], "metres": 6, "reactions": 1, "health": {"now": 3, "full": 3}, "resistances": []}');
CREATE TABLE sheets (
	character_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	data JSON NOT NULL, 
	CONSTRAINT pk_sheets PRIMARY KEY (character_id, game), 
	CONSTRAINT fk_sheets_character_id FOREIGN KEY(character_id) REFERENCES characters (id) ON DELETE CASCADE
);
INSERT INTO "sheets" VALUES(1,'armournaut','{"pools": {"Piloting": 8, "Stealth": 5}, "base": 6}');
INSERT INTO "sheets" VALUES(1,'cofd','{"attributes": {"Dexterity": 3}, "skills": {"Athletics": 2}, "given": {}, "damage": {"bashing": 0, "lethal": 0, "aggravated": 0}, "willpower_spent": 2, "tilts": [{"name": "Leg Wrack", "dice": 1}], "conditions": [], "beats": 0, "experiences": 0}');
INSERT INTO "sheets" VALUES(1,'c22','{"deck": [{"rank": 2, "suit": "\u2660"}, {"rank": 2, "suit": "\u2663"}, {"rank": 2, "suit": "\u2666"}, {"rank": 2, "suit": "\u2665"}, {"rank": 4, "suit": "\u2660"}, {"rank": 4, "suit": "\u2663"}, {"rank": 4, "suit": "\u2666"}, {"rank": 4, "suit": "\u2665"}, {"rank": 5, "suit": "\u2660"}, {"rank": 5, "suit": "\u2663"}, {"rank": 5, "suit": "\u2666"}, {"rank": 5, "suit": "\u2665"}, {"rank": 6, "suit": "\u2660"}, {"rank": 6, "suit": "\u2663"}, {"rank": 6, "suit": "\u2666"}, {"rank": 6, "suit": "\u2665"}, {"rank": 7, "suit": "\u2665"}, {"rank": 8, "suit": "\u2660"}, {"rank": 8, "suit": "\u2663"}, {"rank": 8, "suit": "\u2666"}, {"rank": 8, "suit": "\u2665"}, {"rank": 0, "suit": null}, {"rank": 14, "suit": null}], "discards": [{"rank": 6, "suit": "\u2666"}, {"rank": 7, "suit": "\u2665"}], "faces": [], "skills": [{"name": "Athletics", "colour": "red", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Climb", "colour": "red", "bonus": 0, "cost": 1, "weapon": false, "movement": true, "metres": null, "links": null, "general": "Athletics"}, {"name": "Brawling", "colour": "red", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": "Athletics"}, {"name": "Stealth", "colour": "black", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Avoidance", "colour": "black", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Tinkering", "colour": "black", "bonus": 0, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}, {"name": "Pistol", "colour": "black", "bonus": 1, "cost": 1, "weapon": false, "movement": false, "metres": null, "links": null, "general": null}], "metres": 6, "reactions": 1, "health": {"now": 7, "full": 10}, "resistances": []}');
CREATE TABLE users (
	id BIGINT NOT NULL, 
	wants_dms BOOLEAN NOT NULL, 
	wants_reminders BOOLEAN NOT NULL, 
	dm_channel_id BIGINT, 
	CONSTRAINT pk_users PRIMARY KEY (id)
);
CREATE INDEX ix_campaigns_guild_id ON campaigns (guild_id);
CREATE INDEX ix_campaigns_removed_at ON campaigns (removed_at);
CREATE INDEX ix_channels_campaign_id ON channels (campaign_id);
CREATE INDEX ix_ledger_campaign_id ON ledger (campaign_id);
CREATE INDEX ix_scenes_campaign_id_live_channel_id ON scenes (campaign_id, live_channel_id);
CREATE INDEX ix_scenes_undelivered ON scenes (campaign_id) WHERE delivered_step < step;
CREATE INDEX ix_members_character_id ON members (character_id);
CREATE INDEX ix_rolls_user_id ON rolls (user_id);
CREATE INDEX ix_seats_character_id ON seats (character_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('campaigns',1);
INSERT INTO "sqlite_sequence" VALUES('characters',1);
INSERT INTO "sqlite_sequence" VALUES('scenes',4);
COMMIT;
