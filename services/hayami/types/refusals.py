"""The errors that only a server raises.

HayamiError
├── InvalidInput
│   └── MalformedBody
├── Conflict
│   ├── PreconditionFailed
│   └── PreconditionRequired
├── Unauthorized
├── Forbidden
├── NotAcceptable
├── StorageUnusable
└── Unavailable
    └── QueueFull
"""

from hayami.errors import Conflict, HayamiError, InvalidInput


class MalformedBody(InvalidInput):
    status = 400
    default_code = "malformed_body"


class PreconditionFailed(Conflict):
    status = 412
    default_code = "precondition_failed"


class PreconditionRequired(Conflict):
    status = 428
    default_code = "precondition_required"


class Unauthorized(HayamiError):
    status = 401
    default_code = "unauthorized"


class Forbidden(HayamiError):
    status = 403
    default_code = "forbidden"


class NotAcceptable(HayamiError):
    status = 406
    default_code = "not_acceptable"


class StorageUnusable(HayamiError):
    status = 507
    default_code = "storage_unusable"


class Unavailable(HayamiError):
    """The same request may succeed shortly."""

    status = 503
    default_code = "unavailable"


class QueueFull(Unavailable):
    status = 429
    default_code = "queue_full"
