"""`touchline calibrate --edit`: a small app of its own for clicking a camera's points. It needs no Ray."""

from typing import Annotated, Any

import cv2
import numpy as np
from fastapi import Depends, FastAPI, HTTPException, Path, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from ..core.match.spec import Match
from ..core.pitch.markings import landmarks
from ..core.pitch.registration import MOST_POINTS
from .describing import lines_of
from .guard import Guard
from .pages import Assets, page
from .point_editing import EditedCamera, judge
from .problems import explain_errors
from .routes.parameters import Seconds
from .routes.replies import json_reply

Coordinate = Annotated[float, Field(ge=-1e5, le=1e5)]


class Points(BaseModel):
    """Rows of u, v, x, y."""

    points: list[tuple[Coordinate, Coordinate, Coordinate, Coordinate]] = Field(max_length=MOST_POINTS)

    @property
    def rows(self) -> np.ndarray:
        return np.array(self.points, float).reshape(-1, 4)


def create_editor(match: Match, cameras: list[EditedCamera]) -> FastAPI:
    app = FastAPI(openapi_url=None)

    def chosen(number: Annotated[int, Path(ge=0, lt=len(cameras))]) -> EditedCamera:
        return cameras[number]

    @app.get("/")
    def editor() -> HTMLResponse:
        return page("editor")

    @app.get("/api/setup")
    def setup() -> dict[str, Any]:
        plan = {"pitch": match.pitch, "lines": lines_of(match.pitch), "landmarks": landmarks(match.pitch).tolist()}
        return {"name": match.name, **plan, "cameras": [camera.describe() for camera in cameras]}

    @app.get("/api/cameras/{number}/picture.jpg")
    def picture(camera: Annotated[EditedCamera, Depends(chosen)], time: Seconds = 0) -> Response:
        _, data = cv2.imencode(".jpg", camera.picture(time), [cv2.IMWRITE_JPEG_QUALITY, 95])
        return Response(data.tobytes(), media_type="image/jpeg")

    @app.post("/api/cameras/{number}/fit")
    def fit(camera: Annotated[EditedCamera, Depends(chosen)], given: Points) -> Response:
        return json_reply(judge(given.rows, camera.source.size, match.pitch))

    @app.put("/api/cameras/{number}/points")
    def save(camera: Annotated[EditedCamera, Depends(chosen)], given: Points) -> dict[str, str]:
        try:
            return {"detail": camera.save(given.rows)}
        except OSError as error:
            raise HTTPException(409, f"cannot write {camera.target}: {error.strerror}; give --out") from None

    app.mount("/static", Assets())
    explain_errors(app)
    app.add_middleware(Guard, tokens=None)
    return app
