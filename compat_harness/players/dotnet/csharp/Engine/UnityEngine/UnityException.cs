using System;

namespace UnityEngine;

public class UnityException(string? message = null, Exception? innerException = null)
    : SystemException(message, innerException);
