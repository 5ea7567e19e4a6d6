"""Take a result into kloppy, and draw it with mplsoccer.

pip install kloppy mplsoccer
python examples/kloppy_mplsoccer.py RESULT picture.png
"""

import sys
import warnings
from tempfile import TemporaryDirectory

from kloppy import metrica
from kloppy.domain import Orientation
from mplsoccer import Pitch
from touchline.core.export import export
from touchline.core.store import open_result

result, picture = open_result(sys.argv[1]), sys.argv[2]
length, width = result.match.pitch.length, result.match.pitch.width

warnings.filterwarnings("ignore", "The Provider is not known")
with TemporaryDirectory() as folder:
    lines, metadata = export(result, "epts", folder)
    dataset = metrica.load_tracking_epts(metadata, lines, limit=15_000)  # kloppy keeps an object a player a frame.
if dataset.metadata.orientation != Orientation.NOT_SET:  # It is not where no teams are known.
    dataset = dataset.transform(to_orientation="STATIC_HOME_AWAY")  # Team a always attacks to the right.
table = dataset.to_df()

# kloppy's places run from 0 to 1, from the far left corner.
pitch = Pitch(pitch_type="metricasports", pitch_length=length, pitch_width=width)
figure, (left, right) = pitch.draw(ncols=2, figsize=(14, 5))
left.set_title("Mean positions, from kloppy")
for team, colour in zip(dataset.metadata.teams, ("tab:blue", "tab:red"), strict=True):
    for player in team.players:
        x, y = (table[f"{player.player_id}_{axis}"].astype(float).mean() for axis in "xy")
        pitch.scatter(x, y, s=200, color=colour, ax=left)
        pitch.annotate(player.name, (x, y - 0.04), ha="center", fontsize=8, ax=left)

right.set_title(f"Completed passes of {dataset.metadata.teams[0].name}, as played")
passes = result.events(kind="pass", team="a").to_pandas().query("completed == True")
x, y = 0.5 + passes[["x", "end_x"]] / length, 0.5 - passes[["y", "end_y"]] / width
pitch.arrows(x["x"], y["y"], x["end_x"], y["end_y"], color="tab:blue", width=1.5, ax=right)
figure.savefig(picture)
